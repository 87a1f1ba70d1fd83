--!strict
-- A link of a chain.

local forge = require("./lib/forge")

vox.rename("link")
forge.pair(forge.steel[3], { 1, -2, 0 }, { 1, 2, 0 })
forge.pair(forge.steel[4], { 0, 3, 0 }, { 1, 3, 0 })
forge.pair(forge.steel[2], { 0, -3, 0 }, { 1, -3, 0 })
forge.origin(0.5)
