--!strict
local kit = require("./lib/kit")

kit.fill(5, 3, 12, function(x: number, y: number, z: number): string?
	local isLobe = kit.oval(math.abs(x) - 2.3, 0, z - 9, 2.6, 1, 2.6) < 1
	local isTip = z < 9 and math.abs(x) < (z - 3) * 0.9
	return if math.abs(y) < 2 and (isLobe or isTip) then "#ff4058*" else nil
end)
kit.finish()
