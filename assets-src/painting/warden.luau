--!strict
-- An armoured crab with three guns, a roving eye and a shield on each arm.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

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

vox.rename("warden")
art.animate("march", 4, 5, function(frame: number)
	local glance, thrust = ({ -1, 0, 1, 0 })[frame], ({ 0, 1, 1, 0 })[frame]
	art.pair(steel[2], 2, -8, 1, 3, -6, 2)
	art.pair(eye, 2, -8, 2, 3, -8, 2)
	art.pair(steel[1], 4, -3, 1, 7, -1, 2)
	art.mirrored(5, -7, 0, 3, 5, carapace)
	art.box(dark, -3, 1, 2, 3, 3, 3)
	art.box(visor, -2, 2, 3, 2, 3, 3)
	art.box(eye, glance - 1, 2, 3, glance + 1, 3, 3)
	art.pair(steel[3], 3, 3, 1, 3, 6 - thrust, 1)
	art.box(steel[4], 0, 3, 1, 0, 7 - thrust, 1)
	art.mirrored(8, -5, 0, 6, 4, function(x: number, y: number, z: number): number?
		local along = y - thrust
		local inner, outer = if along >= 3 then 5 else 6, if along >= 4 or along <= -4 then 7 else 8
		if x < inner or x > outer or math.abs(along) > 5 or z > 4 - math.abs(x - 6) - math.abs(along) // 4 then
			return nil
		end
		return if along == 1 or along == -1 then gold[3] else kit.shade(steel, 0.3 + z / 6)
	end)
end)
vox.attach("muzzle", 0.5, 8, 1.5)
art.origin(0, 0, 1)
