--!strict
local kit = require("./lib/kit")

kit.box("#503428", { -1, -1, 0 }, { 0, 0, 2 })
kit.fill(5, 2, 13, function(x: number, y: number, z: number): string?
	local tier = (z - 2) % 3
	if kit.oval(x, y, 0, 1, 1, 1) > 5.6 - z * 0.27 - tier * 0.5 then
		return nil
	end
	return kit.shade({ "#143840", "#1c4c48", "#286454" }, z / 13)
end)
kit.finish()
