--!strict
-- The gate at the mouth of a flight deck, with lamps that run outwards. It parts to let the divers through.

local kit = require("./lib/kit")
local art = require("./lib/outpost")
local rig = require("./lib/rig")
local v = vector.create

local gold = kit.ramp("#8a4a10", "#ffd050", 3)
local dark = kit.color("#16162c")
local steel = kit.color("#8890b4", "metal", 0.5)
local lamps = { kit.color("#b0ffff", "glow", 1), kit.color("#30b8e0", "glow", 0.5), kit.color("#14507c", "glow", 0.3) }

rig.hinge("bay", vector.zero)
art.animate("idle", 3, 8, function(frame: number)
	art.mirrored(7, -4, 0, 6, 6, function(x: number, y: number, z: number): number?
		if x + z > 11 or (x == 0 and z > 0) or y + z > 7 then
			return nil
		elseif x <= 4 and z <= 4 then
			return if z > 0 then nil else lamps[(y + x // 2 - frame) % 3 + 1]
		elseif y + z >= 6 then
			return if (x + z) // 2 % 2 == 0 then gold[3] else dark
		end
		return if y == -3 then steel else kit.shade(gold, z / 7)
	end)
end)
rig.cutPair("gate", "bay", v(6, 0, 1), function(_: number, _: number, z: number): boolean
	return z >= 1
end)
art.origin(0, 0, 0)

rig.frames(0, 2, 24)
rig.once("open", rig.windUp(0.7, { gate = { turn = v(0, 50, 0) } }))
