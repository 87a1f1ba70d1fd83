--!strict
-- Rafts of broken floes, one to each frame.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local snow = kit.ramp("#1c3450", "#284464", 3)
local ice = kit.color("#104868")

glacier.frames(2, function(frame: number)
	local slabAt = glacier.slabs(9, 99, 20 + frame * 2)
	kit.fill({ -26, -26, 0 }, { 26, 26, 1 }, function(x: number, y: number, z: number): number?
		local column, row, crack = slabAt(x, y)
		local luck = kit.hash(column, row, frame)
		local out = math.sqrt((column + 0.5) ^ 2 + (row + 0.5) ^ 2)
		if out > 1.7 or luck < 0.3 or crack < 1 + out + z * 1.2 then
			return nil
		end
		return if z == 0 then ice else kit.shade(snow, luck)
	end)
end)
glacier.origin(0, 0, 0)
