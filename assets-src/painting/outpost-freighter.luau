--!strict
-- A container ship, which passes far below.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local hull = kit.ramp("#1a2040", "#66749c", 4)
local cargo = { kit.color("#206070"), kit.color("#74663c"), kit.color("#4c3c74"), kit.color("#305090") }
local window = kit.color("#c8c088", "glow", 0.3)
local drive = kit.color("#50b8f0", "glow", 0.7)

art.box(hull[2], -2, -24, 0, 2, 22, 3)
for bay = 0, 4 do
	for column, x in { -7, -2, 3 } do
		local y = bay * 7 - 17
		art.box(cargo[1 + math.floor(kit.hash(bay, column, 3) * #cargo)], x, y, 1, x + 4, y + 5, if column == 2 then 6 else 4)
	end
end
for step = 0, 3 do
	art.box(hull[3], step - 5, 19, 0, 5 - step, 23 + step * 2, 3)
end
art.box(hull[4], -3, 19, 4, 3, 23, 6)
art.box(window, -3, 23, 5, 3, 24, 5)
art.box(hull[3], -6, -25, 0, 6, -19, 4)
art.pair(hull[4], 4, -28, 1, 8, -21, 5)
art.pair(drive, 5, -31, 2, 7, -29, 4)
art.origin(0, 0, 2)
