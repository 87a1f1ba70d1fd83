--!strict
-- Double shot: two bolts.

local badge = require("./lib/badge")

badge.paint("#40e0ff", badge.hexagon, {
	"..#..",
	".###.",
	".###.",
	".###.",
	".###.",
	".+++.",
	".+++.",
	"..+..",
	"..+..",
})
