--!strict
-- One block of a slag wall.

local forge = require("./lib/forge")

vox.rename("boulder")
forge.slag(11, 10, 3.2)
