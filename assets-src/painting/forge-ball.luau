--!strict
-- A studded wrecking ball with a molten girdle and heart.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

vox.rename("ball")
kit.fill({ -10, -10, -8 }, { 10, 10, 9 }, function(x: number, y: number, z: number): number?
	local distance = math.sqrt(x * x + y * y + z * z)
	local isStud = math.abs(z) <= 1 and (math.min(math.abs(x), math.abs(y)) <= 1 or math.abs(math.abs(x) - math.abs(y)) <= 1)
	if distance > 7.6 then
		return if isStud and distance < 10 then forge.steel[4] else nil
	elseif distance < 5.5 or z == 4 then
		return forge.heat[2]
	end
	return if z > 4 then forge.steel[z - 4] else kit.shade(forge.iron, (z + 6) / 10)
end)
forge.origin(0.5)
