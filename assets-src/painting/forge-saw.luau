--!strict
-- A flying circular saw, whose hub pulses.

local forge = require("./lib/forge")

vox.rename("saw")
forge.frames(2, function(frame: number)
	forge.lathe({ 0, 0, 0 }, 8.6, 3, function(distance: number, turn: number, z: number): number?
		if distance < 1.6 then
			return if frame == 0 then forge.eye else forge.heat[4]
		elseif distance < 3.6 then
			return if z < 3 then forge.patina[z + 1] else nil
		elseif z > 1 or distance > 5.4 + 3.4 * (turn * 6 % 1) then
			return nil
		end
		return if distance < 4.4 then forge.iron[2] else forge.steel[if distance > 6 then 4 else 3]
	end)
end)
vox.clip("pulse", 0, 1, 6)
forge.origin(1)
