--!strict
-- An island of wheat, with a windmill whose sails are a model of their own.

local island = require("./lib/cloudreach-island")
local sky = require("./lib/cloudreach")

vox.rename("island")
island.ground(24, 19, 1)
island.field({ -18, -12 }, { -5, -2 }, "#b0a050", "#948640")
island.field({ 8, -13 }, { 19, -5 }, "#7470a8", "#47804c")
island.field({ -1, -22 }, { 0, 2 }, "#9c8c68", "#9c8c68")
island.tower(0, 5, 13, "#7c4438")
island.house(12, 3, "#7c4438")
island.trees({ { -13, 6 }, { -8, 12 }, { -18, 2 }, { 9, 12 } })
vox.attach("hub", 0.5, -0.5, 12.5)
sky.centre()
