--!strict
-- The title, lying flat: bold letters in a flame's colours, on a dark outline.
local kit = require("./lib/kit")

local v = vector.create

kit.color("#ffffff")
vox.text("LAMP", v(-19, 16, 1), 13, 1, "+z")
vox.text("LIGHTER", v(-34, 0, 1), 13, 1, "+z")
local letters = vox.voxels()
vox.delete()
for _, voxel in letters do
	local at = voxel.position
	kit.color("#281430")
	vox.box(at + v(-1, -1, -1), at + v(2, 2, -1))
	kit.color(kit.shade({ "#ff8828", "#ffb038", "#ffd65c", "#fff4b0" }, at.y % 16 / 14))
	vox.box(at, at + v(1, 1, 0))
end
