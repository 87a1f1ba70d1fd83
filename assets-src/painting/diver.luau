--!strict
-- A scarlet hawk with forward-swept wings, which it beats, and folds to bank.

local kit = require("./lib/kit")
local art = require("./lib/outpost")
local rig = require("./lib/rig")
local v = vector.create

local red = kit.ramp("#6e0c1c", "#ff5a38", 4)
local ivory = kit.color("#fff2dc")
local gold = kit.color("#ffc030")
local dark = kit.color("#2a0a1c")
local eye = kit.color("#80ffff", "glow", 0.9)
local flame = kit.color("#ffe070", "glow", 1)

-- The back and front Y of the wing, for each column from X = 2 outwards.
local WING = { { -3, 1 }, { -4, 0 }, { -4, 0 }, { -4, 1 }, { -3, 2 }, { -2, 4 }, { 1, 6 } }

rig.hinge("body", v(0, 0, 1))
art.animate("march", 2, 10, function(frame: number)
	for column, span in WING do
		local x = column + 1
		art.pair(red[if column % 2 == 0 then 3 else 4], x, span[1], 1, x, span[2], 1)
		art.pair(red[1], x, span[1], 1, x, span[1], 1)
		art.pair(if column >= 6 then ivory else gold, x, span[2] - column // 6, 1, x, span[2], 1)
	end
	art.mirrored(2, -5, 0, 5, 3, function(x: number, y: number, z: number): number?
		if art.oval(x, y, z - 1, 2.3, 5.9, 2.6) >= 1 then
			return nil
		end
		return if x == 0 and z == 3 and y < 2 then ivory else kit.shade(red, z / 4)
	end)
	art.box(dark, -1, 2, 2, 1, 4, 2)
	art.pair(eye, 1, 3, 2, 1, 4, 2)
	art.box(gold, 0, 4, 1, 0, 7, 1)
	art.box(gold, 0, 3, 2, 0, 5, 2)
	art.pair(red[2], 1, -6, 1, 2, -5, 1)
	art.pair(gold, 2, -8, 1, 2, -7, 1)
	art.box(flame, 0, -7 - frame % 2, 1, 0, -5, 1)
end)
rig.cutPair("wing", "body", v(2, -1, 1), function(x: number): boolean
	return x >= 3
end)
rig.attach("muzzle", "body", v(0, 7.5, 1))
art.origin(0, 0, 1)

rig.frames(0, 1, 10)
rig.sway("march", 0.4, { wing = { turn = v(0, 26, 0) } }, { wing = { turn = v(0, -8, 0) } })
rig.sway("flare", 0.2, { wing = { turn = v(0, 14, 0) } }, { body = { turn = v(30, 0, 0) }, wing = { turn = v(0, -20, -30), size = v(1.25, 1, 1) } })
rig.bank({ body = { turn = v(0, -40, 0) }, wing = { turn = v(0, -12, -22) } })
