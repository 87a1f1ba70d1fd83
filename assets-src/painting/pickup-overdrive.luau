--!strict
-- Overdrive: lightning on a star.

local badge = require("./lib/badge")

local function outline(x: number, y: number): number
	return math.min(math.max(math.abs(x), math.abs(y)), (math.abs(x) + math.abs(y)) * 0.72)
end

badge.paint("#ffc830", outline, {
	"....###",
	"...###.",
	"..###..",
	".###...",
	"#######",
	".#####+",
	"...##+.",
	"..##+..",
	"..#+...",
	".#+....",
	".+.....",
}, true)
