--!strict
-- A scarlet hawk with forward-swept wings, which it beats.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local red = kit.ramp("#6e0c1c", "#ff5a38", 4)
local ivory = kit.color("#fff2dc")
local gold = kit.color("#ffc030")
local dark = kit.color("#2a0a1c")
local eye = kit.color("#80ffff", "glow", 0.9)
local flame = kit.color("#ffe070", "glow", 1)

-- The back and front Y of the wing, for each column from X = 2 outwards.
local WING = { { -3, 1 }, { -4, 0 }, { -4, 0 }, { -4, 1 }, { -3, 2 }, { -2, 4 }, { 1, 6 } }

vox.rename("diver")
art.animate("march", 4, 10, function(frame: number)
	local lift = ({ 0.5, 0.15, -0.3, 0.15 })[frame]
	for column, span in WING do
		local x, z, root = column + 1, 1 + math.round(column * lift), 1 + math.round((column - 1) * lift)
		art.pair(red[if column % 2 == 0 then 3 else 4], x, span[1], root, x, span[2], z)
		art.pair(red[1], x, span[1], root, x, span[1], z)
		art.pair(if column >= 6 then ivory else gold, x, span[2] - column // 6, root, x, span[2], z)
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
vox.attach("muzzle", 0.5, 8, 1.5)
art.origin(0, 0, 1)
