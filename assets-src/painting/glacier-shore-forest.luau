--!strict
-- Ice cliffs under a pine forest.

local shore = require("./lib/glacier-shore")

shore.paint(1, 24, function(x: number, y: number, z: number, luck: number)
	shore.pine(x, y, z, if luck < 0.55 then 3 else 4)
end)
