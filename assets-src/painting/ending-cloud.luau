--!strict
-- A flat-bottomed cloud, pink where the dawn reaches it.

local kit = require("./lib/kit")

local shades = kit.ramp("#7858a8", "#ffd0c8", 5)
-- Each is X, Y and a radius.
local PUFFS = { { 0, 0, 8 }, { -9, 2, 6 }, { 9, -1, 6.5 }, { -16, 0, 4 }, { 17, 1, 4 }, { 3, -6, 5 } }

kit.fill({ -21, -12, 0 }, { 22, 9, 7 }, function(x: number, y: number, z: number): number?
	for _, puff in PUFFS do
		if (x - puff[1]) ^ 2 + (y - puff[2]) ^ 2 + ((z - 1) * 1.4) ^ 2 < puff[3] ^ 2 then
			return kit.shade(shades, z / 6)
		end
	end
	return nil
end)
