--!strict
-- A crag with room for three trees.

local island = require("./lib/cloudreach-island")
local sky = require("./lib/cloudreach")

vox.rename("island")
island.ground(10, 8, 4)
island.pines({ { -3, 2 }, { 2, 3 } })
island.trees({ { 4, -2 } })
sky.centre()
