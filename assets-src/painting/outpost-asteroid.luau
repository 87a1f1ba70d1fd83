--!strict
-- A cratered rock with a seam of ice.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local rock = kit.ramp("#1e2038", "#545476", 4)
local ice = kit.color("#2c7890", "glow", 0.15)

local CRATERS = { { 3, 2, 10, 5 }, { -9, 5, 4, 4 }, { 10, -5, 0, 4.5 }, { -2, -9, -4, 5 }, { 1, 9, -5, 4 }, { -6, -4, 8, 3 } }

kit.fill({ -14, -12, -11 }, { 14, 12, 11 }, function(x: number, y: number, z: number): number?
	local depth, lump = art.oval(x, y, z, 12.5, 10.5, 9.5), kit.noise(x / 6, y / 6, z / 6)
	if depth > 0.7 + lump * 0.55 then
		return nil
	end
	for _, crater in CRATERS do
		local reach = art.oval(x - crater[1], y - crater[2], z - crater[3], crater[4], crater[4], crater[4])
		if reach < 2 then
			return if reach < 1 then nil elseif depth > 0.75 then rock[4] else rock[1]
		end
	end
	return if math.abs(x + y * 0.4 + lump * 8) < 0.8 then ice else rock[if lump > 0.5 then 3 else 2]
end)
art.origin(0, 0, 0)
