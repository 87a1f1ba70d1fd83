--!strict
-- A hammer's head, with red-hot faces.

local forge = require("./lib/forge")

vox.rename("hammer")
forge.frames(2, function(frame: number)
	forge.plate(forge.iron, { 0, -5, 1 }, { 10, 5, 10 }, 0)
	forge.plate(forge.steel, { 6, -8, 0 }, { 12, 8, 12 }, 2)
	forge.pair(forge.heat[2], { 0, -4, 2 }, { 10, 4, 8 })
	forge.pair(forge.heat[1 + frame], { 13, -5, 2 }, { 13, 5, 10 })
	forge.pair(forge.heat[1 + frame], { 9, -4, 12 }, { 9, 4, 12 })
	forge.plate(forge.brass, { 0, -7, 1 }, { 3, 7, 12 }, 1)
	forge.pair(forge.heat[3 + frame], { 0, -2, 12 }, { 1, 2, 13 })
	forge.plate(forge.steel, { 0, 7, 3 }, { 2, 11, 8 }, 2)
end)
vox.clip("glow", 0, 1, 4)
forge.origin(5)
