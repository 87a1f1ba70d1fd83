--!strict
-- A yellow bulldozer of a gunner, with two rams that hold its shield.

local forge = require("./lib/forge")

local brass, iron, steel = forge.brass, forge.iron, forge.steel

vox.rename("bulwark")
forge.frames(3, function(frame: number)
	forge.both({ 5, -6, 0 }, { 7, 4, 3 }, function(_: number, y: number, z: number): number?
		return if z == 3 and math.abs(y + 1) == 5 then nil else iron[if (y + frame) % 3 == 0 then 4 else 2]
	end)
	forge.plate(brass, { 0, -6, 0 }, { 5, 4, 5 }, 1)
	forge.plate(brass, { 0, -3, 5 }, { 3, 2, 8 }, 1)
	forge.pair(forge.soot, { 0, 1, 6 }, { 3, 2, 8 })
	forge.pair(forge.eye, { 1, 1, 7 }, { 2, 2, 8 })
	forge.both({ 0, -5, 5 }, { 2, -4, 5 }, function(x: number): number?
		return if x % 2 == 0 then forge.soot else forge.heat[1 + frame]
	end)
	forge.pair(steel[2], { 4, -6, 4 }, { 5, -5, 7 + frame % 2 })
	forge.pair(forge.heat[2], { 4, -6, 8 + frame % 2 }, { 5, -5, 8 + frame % 2 })
	forge.pair(steel[4], { 5, 3, 3 }, { 5, 8, 4 })
	forge.pair(iron[3], { 0, 3, 3 }, { 1, 6, 5 })
	forge.box(forge.heat[3], { 0, 6, 4 }, { 0, 6, 5 })
end)
vox.clip("march", 0, 2, 8)
vox.attach("muzzle", 0.5, 7, 3)
forge.origin(3)
