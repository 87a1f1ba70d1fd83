--!strict
local kit = require("./lib/kit")

kit.fill(4, 2, 9, function(x: number, y: number, z: number): string?
	return if kit.oval(x, y, z - 6, 4, 4, 4) < 1 then "#40e0ff*" else nil
end)
kit.box("#d8f8ff", { -1, -1, 10 }, { 0, 0, 12 })
kit.box("#b87840", { -2, -2, 13 }, { 1, 1, 13 })
kit.finish()
