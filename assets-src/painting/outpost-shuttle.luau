--!strict
-- A patrol craft of the station.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local hull, trim = kit.color("#66749c"), kit.color("#206070")
local canopy, drive = kit.color("#141c38"), kit.color("#50b8f0", "glow", 0.7)

kit.relief(
	{ "h", "h", "ch", "ch", "hh", "hhw", "hhww t", "hhwwwt", "hhwwwt", "hd   t", " d" },
	{ h = { hull, 0, 1 }, c = { canopy, 0, 2 }, w = { hull, 0, 0 }, t = { trim, 0, 1 }, d = { drive, 0, 1 } },
	5
)
art.origin(0, 0, 0)
