--!strict
-- A pot of molten iron on three legs, which spits from behind cover.

local forge = require("./lib/forge")

vox.rename("ladle")
forge.frames(3, function(frame: number)
	forge.lathe({ 0, 0, 0 }, 6.5, 7, function(distance: number, turn: number, z: number): number?
		if distance > 4.2 + z * 0.5 then
			return nil
		elseif distance < 4.4 and z > 1 then
			return if z < 7 then forge.heat[1 + (math.floor(distance * 0.7) - frame) % 3] else nil
		end
		return if z == 7 then forge.patina[if turn * 8 % 1 < 0.25 then 2 else 4] else forge.patina[1 + z // 2]
	end)
	forge.plate(forge.brass, { 6, -2, 2 }, { 9, 2, 6 + frame % 2 }, 1)
	forge.pair(forge.brass[2], { 0, -8, 2 }, { 1, -5, 5 })
	forge.pair(forge.steel[3], { 0, 5, 4 }, { 1, 8, 6 })
	forge.box(forge.heat[3], { 0, 4, 6 }, { 0, 8, 7 })
	forge.pair(forge.eye, { 3, 5, 4 }, { 4, 6, 5 })
end)
vox.clip("boil", 0, 2, 7)
vox.attach("muzzle", 0.5, 8, 4)
forge.origin(3)
