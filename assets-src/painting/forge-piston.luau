--!strict
-- A pair of pumps on one bed, which take turns to push along Y.

local forge = require("./lib/forge")

local girder = forge.girder

vox.rename("piston")
forge.frames(8, function(frame: number)
	forge.plate(girder, { 0, -14, 0 }, { 10, -2, 4 }, 1)
	forge.plate(forge.rust, { 1, -13, 3 }, { 9, -1, 8 }, 1)
	forge.pair(forge.lava[2 + frame // 2 % 2], { 4, -10, 8 }, { 6, -4, 8 })
	forge.pair(girder[1], { 2, -1, 0 }, { 8, 17, 0 })
	for _, side in { -1, 1 } do
		local x, reach = 5 * side, 8 + math.round(5 * side * math.sin(frame * math.pi / 4))
		forge.box(girder[4], { x - 1, 0, 3 }, { x + 1, reach, 5 })
		forge.box(girder[3], { x - 3, reach, 1 }, { x + 3, reach + 3, 7 })
		forge.box(forge.lamp, { x - 1, reach + 1, 7 }, { x + 1, reach + 1, 7 })
	end
end)
vox.clip("pump", 0, 7, 9)
forge.origin(0)
