--!strict
-- One joint of a hammer's arm.

local forge = require("./lib/forge")

vox.rename("arm")
forge.pair(forge.steel[4], { 0, -7, 2 }, { 1, 7, 4 })
forge.plate(forge.patina, { 0, -3, 0 }, { 4, 3, 7 }, 1)
forge.pair(forge.brass[3], { 0, 0, 0 }, { 5, 0, 8 })
forge.origin(4)
