--!strict
-- One tile of a solar farm: a truss along Y, with panels to both sides.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local LENGTH = 96

local steel = kit.ramp("#1c2240", "#5a6890", 4)
local cells = kit.ramp("#101c54", "#24489c", 4, "metal", 0.5)
local foil = kit.color("#786a3c", "metal", 0.6)
local lamp = kit.color("#38b4cc", "glow", 0.4)
local box = art.box

art.pair(steel[3], 3, 0, 0, 3, LENGTH - 1, 1)
box(steel[1], -1, 0, -2, 1, LENGTH - 1, -1)
for y = 0, LENGTH - 1, 6 do
	box(steel[2], -3, y, -1, 3, y, 0)
end
for y = 16, LENGTH - 1, 32 do
	for _, side in { -1, 1 } do
		-- The outer wing is longer, to reach the edge of a wide picture.
		local panels = if side > 0 then 11 else 2
		box(steel[3], 0, y, 0, (8 + panels * 8) * side, y, 1)
		box(lamp, (8 + panels * 8) * side, y, 2, (8 + panels * 8) * side, y, 2)
		for panel = 1, panels do
			for _, half in { -1, 1 } do
				box(foil, panel * 8 * side, y + half, 0, (panel * 8 + 6) * side, y + 12 * half, 0)
				for row = 0, 1 do
					local sheen = cells[1 + (panel + row + half + y // 32) % 6 * 2 // 3]
					box(sheen, panel * 8 * side, y + (2 + row * 5) * half, 0, (panel * 8 + 6) * side, y + (6 + row * 5) * half, 0)
				end
			end
		end
	end
	box(steel[3], -5, y - 5, -2, 5, y + 5, 3)
	box(steel[4], -3, y - 3, 4, 3, y + 3, 5)
	box(lamp, -1, y - 1, 5, 1, y + 1, 5)
end
art.origin(0, LENGTH // 2, 0)
