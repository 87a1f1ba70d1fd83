--!strict
-- A yolk in a husk of petals, which peel back as it ripens.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local shell, husk = kit.ramp("#b0a888", "#fffbe0", 4), kit.ramp("#5a2c98", "#b888f0", 3)
local yolk = kit.ramp("#58d820", "#f0ff90", 3, "glow", 0.7)

hive.animate(6, function(frame: number)
	local ripeness, swell = frame // 2, frame % 2 * 0.6
	local radius = 5.2 + ripeness * 0.5 + swell
	hive.blob(v(0, 0, 2), v(radius, radius, radius + 1), function(within: vector): number?
		local out = math.sqrt(within.x ^ 2 + within.y ^ 2)
		local seam = math.abs(math.sin(2.5 * math.atan2(within.x, within.y) + 0.5 * math.sin(out * 9))) * out
		if within.z > 0 and (out < 0.3 + 0.14 * ripeness or seam < 0.1 + 0.11 * ripeness) then
			return kit.shade(yolk, 1 - out)
		end
		return kit.shade(shell, within.z + 0.4)
	end)
	for petal = 0, 2 do
		local way = v(math.sin((petal + 0.5) * math.pi / 3), math.cos((petal + 0.5) * math.pi / 3), 0)
		hive.limb(way * 3 + v(0, 0, -3), way * 8 + v(0, 0, -3), way * (6.5 + ripeness * 1.3) + v(0, 0, 3 - ripeness), 2, 0.7, husk)
	end
end)
vox.clip("fresh", 0, 1, 2)
vox.clip("ripe", 2, 3, 5)
vox.clip("cracking", 4, 5, 12)
hive.origin(vector.zero)
