--!strict
-- The glacier's foot soldier: a six-armed snowflake round one amber eye. Its barbs open and shut.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local frost = kit.ramp("#18b890", "#e8fff4", 4)
local socket = kit.color("#10304c", "metal", 0.5)
local iris, tip = kit.color("#ffe048", "glow", 0.7), kit.color("#c0ffe8", "glow", 0.4)

glacier.frames(2, function(frame: number)
	kit.fill({ -8, -8, -1 }, { 8, 8, 3 }, function(x: number, y: number, z: number): number?
		local out = math.sqrt(x * x + y * y)
		if out <= 3.7 then
			if z > (if out < 1.5 then 3 elseif out < 3 then 2 else 1) then
				return nil
			end
			return if x == 0 and out < 1.5 then socket elseif out < 2.3 then iris elseif out < 3 then socket else frost[1]
		end
		local angle = (math.atan2(y, math.abs(x)) + math.pi / 6) % (math.pi / 3) - math.pi / 6
		local along, aside = out * math.cos(angle), math.abs(out * math.sin(angle))
		local isArm = aside < 0.7 and along < 7.4 + frame
		local isBarb = aside < 1.7 + frame * 0.5 and math.abs(along - 4.6 - frame * 0.6 - aside * 0.7) < 0.75
		if z > 1 or not (isArm or isBarb and z == 0) then
			return nil
		end
		return if along > 6.8 + frame then tip else kit.shade(frost, (along - 2.5) / 4)
	end)
end)
vox.attach("muzzle", 0, 3, 0)
vox.clip("march", 0, 1, 3)
glacier.origin(0, 0, 0)
