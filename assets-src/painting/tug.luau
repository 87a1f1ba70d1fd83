--!strict
-- A flying crane: a cab between two ducted fans, with a jib and a winch in front.

local forge = require("./lib/forge")

local patina, steel = forge.patina, forge.steel

vox.rename("tug")
forge.frames(3, function(frame: number)
	forge.pair(forge.iron[3], { 0, -2, 1 }, { 6, 0, 2 })
	for _, side in { -1, 1 } do
		forge.lathe({ 8 * side, -1, 1 }, 4.5, 4, function(distance: number, turn: number, z: number): number?
			if distance > 3.3 then
				return if z == 4 then forge.brass[4] else forge.brass[2]
			elseif distance < 1.2 then
				return forge.heat[3]
			end
			return if z > 2 then nil elseif (turn * 3 + side * frame / 3) % 1 < 0.45 then steel[4] else forge.soot
		end)
	end
	forge.plate(patina, { 0, -7, 0 }, { 4, 4, 5 }, 2)
	forge.plate(steel, { 0, -3, 5 }, { 3, 2, 8 }, 1)
	forge.pair(forge.soot, { 0, 2, 6 }, { 2, 2, 8 })
	forge.pair(forge.eye, { 1, 1, 7 }, { 2, 2, 8 })
	forge.pair(forge.brass[3], { 1, 4, 2 }, { 1, 9, 4 })
	forge.box(forge.iron[2], { 0, 7, 1 }, { 0, 10, 5 })
	forge.pair(forge.heat[2 + frame % 2], { 1, -9 + frame % 2, 1 }, { 2, -8, 3 })
end)
vox.clip("hover", 0, 2, 15)
forge.origin(3)
