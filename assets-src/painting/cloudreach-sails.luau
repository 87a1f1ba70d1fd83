--!strict
-- A windmill's four sails, which turn about Y.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local wood, canvas = kit.color("#57402c"), kit.color("#d0ccb8")

vox.rename("sails")
for _ = 1, 2 do
	sky.block({ -10, 0, 0 }, { 10, 0, 0 }, wood)
	sky.block({ 3, 0, 1 }, { 10, 0, 3 }, canvas)
	sky.block({ -10, 0, -3 }, { -3, 0, -1 }, canvas)
	vox.rotate("y")
end
sky.block({ 0, -1, 0 }, { 0, 2, 0 }, wood)
sky.centre()
