--!strict
-- Lines of light around a hollow axis, which rush past the cockpit.

local kit = require("./lib/kit")

local COLORS = { kit.color("#ffffff", "glow", 0.6), kit.color("#ffe080", "glow", 0.6), kit.color("#80d8ff", "glow", 0.6) }

for streak = 1, 34 do
	local angle, radius = streak * 2.4, 56 + 66 * kit.hash(streak, 0, 0)
	local x, z = math.round(math.cos(angle) * radius), math.round(math.sin(angle) * radius)
	local start = math.floor(150 * kit.hash(streak, 1, 0))
	vox.color(COLORS[streak % 3 + 1])
	vox.box(x, start, z, x, start + 40 + math.floor(60 * kit.hash(streak, 2, 0)), z)
end
