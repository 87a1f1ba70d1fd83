--!strict
-- A long raft of slag. Its points hold what hurts a ship that flies into it.

local forge = require("./lib/forge")

vox.rename("slab")
for place, name in { "left", "middle", "right" } do
	vox.attach(name, (place - 2) * 14 + 0.5, 0.5, 3)
end
forge.slag(25, 10, 4)
