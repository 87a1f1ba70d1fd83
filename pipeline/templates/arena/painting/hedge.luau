--!strict
local kit = require("./lib/kit")

kit.fill(6, 0, 6, function(x: number, y: number, z: number): string?
	local leaves = kit.noise(x, y, z, 2.5)
	local edge = math.max(math.abs(x), math.abs(y))
	if z > 5.4 + 1.8 * leaves - (if edge > 5 then 1 else 0) then
		return nil
	end
	return kit.shade({ "#143828", "#1c5030", "#2c7438", "#489444" }, z / 9 + 0.4 * leaves - 0.1)
end)
kit.finish()
