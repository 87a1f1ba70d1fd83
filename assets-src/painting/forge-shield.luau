--!strict
-- A curved dozer blade with hazard stripes. It is red hot inside, so that every dent shows.

local forge = require("./lib/forge")

vox.rename("shield")
forge.both({ 0, -8, 0 }, { 12, 4, 6 }, function(x: number, y: number, z: number): number?
	local depth = 4 - math.round(x * x / 30) - y
	if depth < 0 or depth > 7 or z > 3 + depth then
		return nil
	elseif depth > 0 and depth < 7 and x < 12 and z > 0 and z < math.min(6, 3 + depth) then
		return forge.heat[2]
	elseif depth >= 5 and z == 6 then
		return if (x + depth) // 2 % 2 == 0 then forge.brass[4] else forge.soot
	end
	return forge.steel[if x % 6 == 3 then 2 elseif z < 2 then 2 elseif depth == 3 or depth == 0 then 4 else 3]
end)
forge.origin(3)
