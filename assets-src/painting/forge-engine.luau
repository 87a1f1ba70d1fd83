--!strict
-- The locomotive of an ore train.

local forge = require("./lib/forge")

vox.rename("engine")
forge.pair(forge.soot, { 2, -7, 0 }, { 4, 7, 1 })
forge.plate(forge.girder, { 0, -2, 2 }, { 3, 9, 6 }, 1)
forge.plate(forge.rust, { 0, -8, 2 }, { 4, -2, 9 }, 0)
forge.pair(forge.lamp, { 1, -2, 7 }, { 3, -2, 7 })
forge.pair(forge.lamp, { 0, 9, 4 }, { 1, 10, 5 })
forge.pair(forge.girder[2], { 0, 4, 7 }, { 1, 6, 10 })
forge.box(forge.lava[4], { 0, 5, 10 }, { 0, 5, 10 })
forge.origin(0)
