--!strict
-- A round tank of cooling iron, with a walkway across it.

local forge = require("./lib/forge")

vox.rename("vat")
forge.lathe({ 0, 0, 0 }, 12.5, 7, function(distance: number, turn: number, z: number): number?
	if distance < 9.5 then
		return if z <= 4 then forge.lava[4 - math.floor(distance / 2.5)] else nil
	end
	local isRib = turn * 8 % 1 < 0.2
	return if isRib then forge.rust[3] elseif distance < 11.5 then forge.girder[if z == 7 then 3 else 2] else nil
end)
forge.pair(forge.girder[2], { 0, -1, 8 }, { 12, 1, 8 })
forge.pair(forge.lamp, { 11, 0, 9 }, { 11, 0, 9 })
forge.origin(0)
