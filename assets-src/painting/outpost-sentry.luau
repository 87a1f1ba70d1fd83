--!strict
-- The hub of a fence: a ring of armour round one eye, with an emitter on each side.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local steel = kit.ramp("#283050", "#c8d4ec", 4, "metal", 0.4)
local blue = kit.ramp("#1838a0", "#4c90ff", 3)
local dark = kit.color("#10122a")
local warning = kit.color("#ffd030")
local charge = { kit.color("#ffffff", "glow", 1), kit.color("#ff70b0", "glow", 0.9), kit.color("#c02870", "glow", 0.5) }

vox.rename("sentry")
art.animate("pulse", 3, 9, function(frame: number)
	art.pair(steel[2], 5, -1, 1, 10, 1, 2)
	for coil = 0, 1 do
		art.pair(charge[(frame + coil) % 3 + 1], 8 + 2 * coil, coil - 2, 0, 8 + 2 * coil, 2 - coil, 3)
	end
	art.mirrored(7, -7, 0, 7, 5, function(x: number, y: number, z: number): number?
		local ring = art.octagon(x, y)
		if art.oval(x, y, z - 3, 2.7, 2.7, 2.7) < 1 then
			return charge[if ring < 1.5 then 1 else 2]
		elseif ring <= 3.7 then
			return if z <= 2 then dark else nil
		elseif ring <= 5.2 then
			return if z <= 4 then kit.shade(steel, z / 4.5) else nil
		elseif ring <= 7 and z <= 2 then
			return if math.abs(y) >= 6 and x <= 2 then (if x % 2 == 0 then warning else dark) else blue[z + 1]
		end
		return nil
	end)
end)
art.origin(0, 0, 1)
