--!strict
-- Shield: a cross on a heater shield.

local badge = require("./lib/badge")

local function outline(x: number, y: number): number
	return math.max(math.abs(x) * 1.1, y + math.abs(x) * 0.15, math.abs(x) * 0.8 - y * 0.8)
end

badge.paint("#5890ff", outline, {
	"##...",
	"##...",
	"##+..",
	"#####",
	"#####",
	"##+..",
	"##...",
	"##...",
	"##...",
	"#....",
	".....",
})
