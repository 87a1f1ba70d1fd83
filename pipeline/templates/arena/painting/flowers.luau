--!strict
local kit = require("./lib/kit")

for index, color in { "#88b0e0", "#5c9c58", "#c8c8e8", "#5c9c58", "#4c8c50", "#4c8c50" } do
	local x = math.round(1.3 * index * math.cos(2.4 * index))
	local y = math.round(1.3 * index * math.sin(2.4 * index))
	kit.box("#448450", { x - 1, y, 0 }, { x + 1, y, 0 })
	kit.box(color, { x, y, 1 }, { x, y, 1 + index % 2 })
end
kit.finish()
