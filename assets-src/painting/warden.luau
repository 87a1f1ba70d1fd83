--!strict
-- An armoured crab with three guns, a roving eye and a shield on each arm. The shields part before it fires.

local kit = require("./lib/kit")
local art = require("./lib/outpost")
local rig = require("./lib/rig")
local v = vector.create

local gold = kit.ramp("#9a5410", "#ffd85a", 4)
local steel = kit.ramp("#2c3458", "#dce6f8", 5, "metal", 0.4)
local dark = kit.color("#14162c")
local eye = kit.color("#70f8ff", "glow", 1)
local visor = kit.color("#0c4a70", "glow", 0.3)

local function carapace(x: number, y: number, z: number): number?
	local ring = art.octagon(x, y + 2)
	if ring > 5.2 - math.max(z - 2, 0) * 1.1 then
		return nil
	elseif z == 0 or (y == -2 and x >= 2) then
		return dark
	end
	return if x == 0 and z >= 3 then steel[5] else kit.shade(gold, z / 5.5)
end

rig.hinge("body", v(0, -2, 1))
art.animate("march", 4, 5, function(frame: number)
	local glance = ({ -1, 0, 1, 0 })[frame]
	art.pair(steel[2], 2, -8, 1, 3, -6, 2)
	art.pair(eye, 2, -8, 2, 3, -8, 2)
	art.pair(steel[1], 4, -3, 1, 7, -1, 2)
	art.mirrored(5, -7, 0, 3, 5, carapace)
	art.box(dark, -3, 1, 2, 3, 3, 3)
	art.box(visor, -2, 2, 3, 2, 3, 3)
	art.box(eye, glance - 1, 2, 3, glance + 1, 3, 3)
	art.pair(steel[3], 3, 3, 1, 3, 6, 1)
	art.box(steel[4], 0, 3, 1, 0, 7, 1)
	art.mirrored(8, -5, 0, 6, 4, function(x: number, y: number, z: number): number?
		local inner, outer = if y >= 3 then 5 else 6, if y >= 4 or y <= -4 then 7 else 8
		if x < inner or x > outer or math.abs(y) > 5 or z > 4 - math.abs(x - 6) - math.abs(y) // 4 then
			return nil
		end
		return if y == 1 or y == -1 then gold[3] else kit.shade(steel, 0.3 + z / 6)
	end)
end)
rig.cutPair("shield", "body", v(5, -2, 1), function(x: number, y: number): boolean
	return x >= 6 or (x == 5 and y >= 3)
end)
rig.attach("muzzle", "body", v(0, 7.5, 1))
art.origin(0, 0, 1)

rig.frames(0, 3, 5)
rig.sway("idle", 0.8, { shield = { move = v(0, 0.7, 0), turn = v(0, 0, 5) } })
rig.attack("strike", 0.4, { shield = { turn = v(0, 0, -45) } }, { body = { move = v(0, -2, 0) }, shield = { turn = v(0, 0, -15) } })
