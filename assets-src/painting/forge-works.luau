--!strict
-- A smelting hall with a saw-tooth roof, lit windows and a tall stack, whose mouth is at Y = 17.

local forge = require("./lib/forge")

local girder, rust = forge.girder, forge.rust

vox.rename("works")
forge.both({ 0, -18, 0 }, { 11, 9, 12 }, function(x: number, y: number, z: number): number?
	local tooth = (y + 18) % 7
	local roof = 11 - tooth // 2
	if z > roof then
		return nil
	elseif z == roof then
		return if x == 11 then rust[3] elseif tooth == 2 and x % 4 ~= 3 then forge.lava[3] else girder[if tooth < 2 then 3 else 2]
	end
	return if z >= 3 and z <= 5 and (x + y) % 4 < 2 then forge.lamp else rust[2]
end)
forge.lathe({ 0, 17, 0 }, 6.5, 22, function(distance: number, _: number, z: number): number?
	if distance > (if z < 5 then 6.5 else 4.6) then
		return nil
	elseif distance < 3 then
		return if z < 21 then forge.lava[4] else nil
	end
	return if z // 4 % 2 == 1 then rust[3] else girder[2]
end)
forge.pair(girder[3], { 7, 10, 1 }, { 9, 18, 3 })
forge.origin(0)
