--!strict
-- A truss bridge that carries a railway over the canyon.

local forge = require("./lib/forge")

local girder, rust = forge.girder, forge.rust

vox.rename("gantry")
forge.both({ 0, -7, 0 }, { 56, 7, 1 }, function(x: number, y: number, z: number): number?
	if math.abs(y) >= 6 then
		return if z == 1 and x % 14 == 0 then forge.lamp else rust[2 + z]
	elseif math.abs(y) == 3 and z == 1 then
		return girder[4]
	end
	return if z == 0 and math.abs(math.abs(x % 14 - 7) - math.abs(y)) < 2 then girder[2] else nil
end)
for _, y in { -7, 7 } do
	forge.both({ 0, y, -7 }, { 56, y, -1 }, function(x: number, _: number, z: number): number?
		return if z == -7 or math.abs(math.abs(x % 14 - 7) + z) < 1.5 then rust[2] else nil
	end)
end
forge.plate(girder, { 46, -10, -8 }, { 58, 10, 0 }, 2)
forge.origin(2)
