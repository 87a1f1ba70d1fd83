--!strict
-- An armoured arch, with a lit seam along its crest and buttresses at its feet.

local kit = require("./lib/kit")

local armour = kit.ramp("#1c5a68", "#6cd8c8", 5)
local rib, plinth = kit.color("#d0ece8", "metal", 0.4), kit.color("#24384c")
local seam = kit.color("#70ffd8", "glow", 0.6)

kit.fill({ -13, -5, 0 }, { 13, 6, 6 }, function(x: number, y: number, z: number): number?
	local side = math.abs(x)
	-- Cells to the outer wall, and to the hollow behind.
	local outer = math.min(13 - side, 6 - y, (15 - side - y) * 0.7, y + 5)
	local inner = math.sqrt((side / 1.3) ^ 2 + (y + 7) ^ 2) - 5.5
	local depth = math.min(outer, inner)
	local isRib = side == 4 or side == 9
	local top = math.min(2 + math.floor(depth * 1.2), 5) + (if isRib then 1 else 0)
	if depth < 0 or z > top then
		return nil
	elseif z == 0 then
		return plinth
	elseif isRib and z == top then
		return rib
	elseif z == top and outer >= 3 and outer < 4 and y > -2 then
		return seam
	end
	return kit.shade(armour, z / 6.5)
end)
