--!strict
-- A spoked gear of twelve teeth, lying flat.

local forge = require("./lib/forge")

vox.rename("gear")
forge.lathe({ 0, 0, 0 }, 19.4, 3, function(distance: number, turn: number, z: number): number?
	if distance < 4.5 then
		return if distance < 1.6 then forge.lamp else forge.girder[3]
	elseif distance < 12 then
		return if z < 2 and math.abs(turn * 6 % 1 - 0.5) * distance < 1.7 then forge.rust[2] else nil
	elseif z == 3 or (distance > 16 and turn * 12 % 1 > 0.5) then
		return nil
	end
	return if distance < 13.5 then forge.rust[4] else forge.rust[3]
end)
forge.origin(0)
