--!strict
-- The gate at the mouth of a flight deck, with lamps that run outwards.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local gold = kit.ramp("#8a4a10", "#ffd050", 3)
local dark = kit.color("#16162c")
local steel = kit.color("#8890b4", "metal", 0.5)
local lamps = { kit.color("#b0ffff", "glow", 1), kit.color("#30b8e0", "glow", 0.5), kit.color("#14507c", "glow", 0.3) }

vox.rename("bay")
art.animate("idle", 3, 8, function(frame: number)
	art.mirrored(7, -4, 0, 6, 6, function(x: number, y: number, z: number): number?
		if x + z > 11 or y + z > 7 then
			return nil
		elseif x <= 4 and z <= 4 then
			return if z > 0 then nil else lamps[(y + x // 2 - frame) % 3 + 1]
		elseif y + z >= 6 then
			return if (x + z) // 2 % 2 == 0 then gold[3] else dark
		end
		return if y == -3 then steel else kit.shade(gold, z / 7)
	end)
end)
art.origin(0, 0, 0)
