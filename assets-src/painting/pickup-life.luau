--!strict
-- Extra life: a small ship on a coin.

local badge = require("./lib/badge")

local function outline(x: number, y: number): number
	return math.sqrt(x * x + y * y)
end

badge.paint("#d8e4ff", outline, {
	"#....",
	"#....",
	"##...",
	".#...",
	".#..+",
	"###.+",
	"####+",
	"####+",
	"##..+",
	".+...",
	".....",
})
