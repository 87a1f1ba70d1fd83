--!strict
-- Spread: a fan of three.

local badge = require("./lib/badge")

badge.paint("#78f038", badge.hexagon, {
	"#.....",
	"##....",
	"#...##",
	"#...##",
	"+..+..",
	"+..+..",
	"+.+...",
	"+.+...",
	"++....",
	"+.....",
	"......",
})
