--!strict
-- A wooded island, with a lake that spills over its edge.

local island = require("./lib/cloudreach-island")
local sky = require("./lib/cloudreach")

vox.rename("island")
island.ground(27, 20, 2)
island.hill(-8, 9, 12, 4)
island.hill(-10, 11, 6, 9)
island.pines({ { -10, 11, 9 }, { -1, 9, 4 }, { -19, -2 }, { -14, -8 }, { 9, 12 }, { 15, 8 } })
island.trees({ { 18, -3 }, { 14, -10 }, { -7, -11 } })
island.falls(3, -3, 8, 42)
sky.centre()
