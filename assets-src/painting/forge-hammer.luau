--!strict
-- A hammer's head, with red-hot faces that spin up as it rears.

local forge = require("./lib/forge")
local rig = require("./lib/rig")
local v = vector.create

rig.hinge("hammer", v(0, 0, 5))
forge.frames(2, function(frame: number)
	forge.plate(forge.iron, { 0, -5, 1 }, { 10, 5, 10 }, 0)
	forge.plate(forge.steel, { 6, -8, 0 }, { 12, 8, 12 }, 2)
	forge.pair(forge.heat[2], { 0, -4, 2 }, { 10, 4, 8 })
	forge.pair(forge.heat[1 + frame], { 13, -5, 2 }, { 13, 5, 10 })
	forge.pair(forge.heat[1 + frame], { 9, -4, 12 }, { 9, 4, 12 })
	forge.plate(forge.brass, { 0, -7, 1 }, { 3, 7, 12 }, 1)
	forge.pair(forge.heat[3 + frame], { 0, -2, 12 }, { 1, 2, 13 })
	forge.plate(forge.steel, { 0, 7, 3 }, { 2, 11, 8 }, 2)
end)
rig.cutPair("face", "hammer", v(5.5, 0, 6), function(x: number): boolean
	return x >= 6
end)
forge.origin(5)

local key = rig.key
local REARED = { hammer = { turn = v(55, 0, 0), size = v(1.2, 1.2, 1.2) } }

rig.frames(0, 1, 4)
rig.sway("glow", 2, { hammer = { move = v(0, 0, 1.5), turn = v(0, 5, 0) }, face = { turn = v(10, 0, 0), lag = 0.25 } })
rig.once("rear", { key(0, {}, "easeOut"), key(0.4, REARED, "easeIn"), key(1.05, rig.all(REARED, { face = { turn = v(-720, 0, 0) } })) })
rig.once("smite", {
	key(0, REARED, "easeIn"),
	key(0.5, { hammer = { turn = v(-12, 0, 0) } }, "easeOut"),
	key(0.58, { hammer = { size = v(1.3, 1.2, 0.55) } }),
	key(0.8, { hammer = { move = v(0, 0, 3), size = v(0.95, 0.95, 1.1) }, face = { turn = v(25, 0, 0) } }),
	key(1.1, {}),
})
