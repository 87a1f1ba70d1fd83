--!strict
-- An island with cottages, a lighthouse and a brook.

local island = require("./lib/cloudreach-island")
local sky = require("./lib/cloudreach")

vox.rename("island")
island.ground(22, 22, 3)
island.field({ 0, -2 }, { 19, -1 }, "#9c8c68", "#9c8c68")
island.field({ 3, -18 }, { 14, -12 }, "#b0a050", "#948640")
island.tower(-7, 10, 17, "#3c5484", "#3c5484")
island.house(5, 3, "#7c4438")
island.house(10, -7, "#3c5484")
island.house(8, 12, "#84603c")
island.trees({ { -15, 3 }, { 16, 4 }, { -1, 16 }, { -14, -9 } })
island.falls(-5, -5, 5, 34)
sky.centre()
