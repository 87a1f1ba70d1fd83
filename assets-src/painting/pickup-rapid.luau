--!strict
-- Rapid fire: three chevrons.

local badge = require("./lib/badge")

badge.paint("#f4f040", badge.hexagon, {
	"#....",
	"##...",
	".##..",
	"..##.",
	"#....",
	"##...",
	".##..",
	"..##.",
	"+....",
	"++...",
	".++..",
})
