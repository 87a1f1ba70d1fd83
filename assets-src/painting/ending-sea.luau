--!strict
-- The sea out to the horizon, which takes on the colours of the dawn with distance.

local ending = require("./lib/ending")
local kit = require("./lib/kit")

local water = ending.gradient({ "#f8a888", "#a05898", "#484098", "#242c80", "#141c58" }, 8)

for y = -6, 100 do
	vox.color(kit.shade(water, (4 / math.max(y + 1, 1)) ^ 0.8 * 1.15 - 0.08))
	vox.box(-127, y, -1, 127, y, -1)
end
ending.anchor()
