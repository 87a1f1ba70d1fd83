--!strict
-- Piercing laser: a beam through two plates.

local badge = require("./lib/badge")

badge.paint("#b480ff", badge.hexagon, {
	"#....",
	"##...",
	"###..",
	"#....",
	"#.+++",
	"#....",
	"#.+++",
	"#....",
	"#....",
	"#....",
	"+....",
})
