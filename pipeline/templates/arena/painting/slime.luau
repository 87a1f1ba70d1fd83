--!strict
local kit = require("./lib/kit")

local v = vector.create

kit.part("slime", vector.zero, nil, function()
	kit.fill(6, 0, 9, function(x: number, y: number, z: number): string?
		if kit.oval(x, y, z - 2.5, 6, 5.6, 6.6) > 1 then
			return nil
		end
		return kit.shade({ "#4ca818", "#7cdc28", "#a8f440", "#d8ff80" }, z / 9.5)
	end)
	kit.pair("#ffffff", { 1, 3, 5 }, { 3, 4, 7 })
	kit.pair("#182010", { 1, 4, 6 }, { 2, 4, 7 })
	kit.box("#1c4810", { -2, 5, 2 }, { 1, 5, 3 })
end)
kit.swing("slime", "move", 0.55, { scale = v(1.2, 1.2, 0.7), position = v(0, 0, 0) }, { scale = v(0.9, 0.9, 1.15), position = v(0, 0, 3) })
kit.finish()
