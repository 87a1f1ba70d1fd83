--!strict
-- A snow petrel, for flocks that cross far below the field.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local feather, tip = kit.color("#7890b8"), kit.color("#405070")

glacier.frames(3, function(frame: number)
	kit.fill({ -6, -3, -3 }, { 6, 2, 3 }, function(x: number, y: number, z: number): number?
		local aside = math.abs(x)
		local behind = 1 - math.abs(aside - 2) // 2 - y
		if z ~= (frame - 1) * (aside // 2) or aside > 0 and (behind < 0 or behind > 1) then
			return nil
		end
		return if aside >= 5 then tip else feather
	end)
end)
vox.clip("fly", 0, 2, 7)
glacier.origin(0, 0, 0)
