--!strict
-- A rib that arches from the wall, towards -X, to a glowing tip at the side of the field. Its origin is the tip.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local bone, band = kit.ramp("#281c40", "#62547c", 5), kit.color("#1c1032")
local tip = kit.ramp("#285830", "#58a838", 3, "glow", 0.3)

hive.only(1)
local foot, bend = v(40, 0, -22), v(26, 0, 6)
hive.limb(foot, bend, v(2, 0, 0), 5, 1.1, bone)
for knuckle = 1, 3 do
	local share = knuckle * 0.19
	local at, radius = foot * (1 - share) ^ 2 + bend * (2 * share * (1 - share)), 5.6 - 4 * share
	hive.blob(at, v(1.4, radius, radius + 0.5), band)
	for side = -1, 1, 2 do
		hive.limb(at, at + v(0, 8 * side, 1), at + v(-5, (11 - knuckle) * side, 1), 1.8, 0.6, { bone[2], bone[3], bone[5] })
	end
end
hive.limb(v(5, 0, 1), v(2, 0, 1), v(-1, 0, -1), 1.2, 0.5, tip)
hive.origin(vector.zero)
