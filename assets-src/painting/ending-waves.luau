--!strict
-- A tile of wave crests to slide over the sea.

local kit = require("./lib/kit")

local CRESTS = { kit.color("#3848a8"), kit.color("#3848a8"), kit.color("#5858b8"), kit.color("#b878a8") }

for crest = 1, 420 do
	local x, y = math.floor(230 * kit.hash(crest, 0, 0)), math.floor(240 * kit.hash(crest, 1, 0))
	local length = 4 + math.floor(9 * kit.hash(crest, 2, 0))
	vox.color(CRESTS[crest % 4 + 1])
	vox.box(x, y, 0, x + length, y, 0)
	vox.box(x + 2, y + 1, 0, x + length - 2, y + 1, 0)
end
