--!strict
-- A sheet of streaks of rain.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local drop = kit.color("#a8c4e8")

vox.rename("rain")
for streak = 1, 26 do
	local x, y = math.floor(kit.hash(streak, 1, 5) * 250), math.floor(kit.hash(streak, 2, 5) * 220)
	sky.block({ x, y, 0 }, { x, y + 14 + streak % 4 * 4, 0 }, drop)
end
