--!strict
-- Homing: cross-hairs.

local badge = require("./lib/badge")

badge.paint("#30f0b0", badge.hexagon, {
	"#.....",
	"#++...",
	"#..+..",
	"....+.",
	"#...+.",
	"##.###",
	"#...+.",
	"....+.",
	"#..+..",
	"#++...",
	"#.....",
})
