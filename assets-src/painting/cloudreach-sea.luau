--!strict
-- A tile of open sea with reefs. It repeats along Y.

local kit = require("./lib/kit")

local HALF_WIDTH, LENGTH = 100, 96
local deeps = kit.ramp("#046484", "#089ca4", 5)
local lagoon, shallows, sand, palm = kit.color("#10b0b0"), kit.color("#38ccbc"), kit.color("#c4dcac"), kit.color("#48a868")

vox.rename("water")
kit.fill({ -HALF_WIDTH, 0, 0 }, { HALF_WIDTH, LENGTH - 1, 0 }, function(x: number, y: number): number?
	-- Reefs keep away from the middle, where the fight is.
	local height = 0.7 * kit.noise(x / 22, y / 16, 7, LENGTH // 16) + 0.3 * kit.noise(x / 9, y / 6, 3, LENGTH // 6)
	height -= 0.16 * math.max(1 - math.abs(x) / 40, 0)
	if height < 0.64 then
		return kit.shade(deeps, (height - 0.1) / 0.54)
	end
	return if height < 0.7 then lagoon elseif height < 0.76 then shallows elseif height < 0.79 then sand else palm
end)
