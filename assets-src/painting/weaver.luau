--!strict
-- A long-legged spider with a spool of glowing silk on its back.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local blue, bone = kit.ramp("#2838a8", "#78b0ff", 4), kit.ramp("#6878c8", "#f0f4ff", 3)
local silk, eye = kit.color("#c0fff8", "glow", 0.6), kit.color("#c8ff40", "glow", 0.9)

hive.animate(4, function(frame: number)
	for leg = 0, 3 do
		local angle = 0.55 + leg * 0.62 + 0.12 * math.sin((frame / 2 + leg) * math.pi + 0.8)
		local way, hip = v(math.sin(angle), math.cos(angle), 0), v(1, 2, 0)
		local knee = hip + way * 8 + v(0, 0, 3)
		hive.limb(hip, hip + way * 4 + v(0, 0, 3), knee, 0.9, 0.7, { blue[1], blue[3] })
		hive.limb(knee, hip + way * 12 + v(0, 0, 3), hip + way * 12.5 + v(0, 2 - leg, -2), 0.9, 0.6, bone)
	end
	hive.blob(v(0, -4, 2), v(5.4, 6.2, 4.4), function(within: vector, cell: vector): number?
		local diamond = cell.x + math.abs(cell.y + 4)
		return if within.z > 0.3 and (diamond == 4 or diamond <= frame % 2) then silk else kit.shade(blue, within.z)
	end)
	hive.blob(v(0, 4, 1), v(3.4, 3.2, 2.6), hive.domed(bone))
	hive.limb(v(2, 6, 0), v(3, 8, 0), v(1, 10, -1), 0.9, 0.5, { blue[3], silk })
	for _, at in { v(1, 6, 2), v(1, 5, 3), v(2, 6, 2), v(3, 4, 2) } do
		hive.dot(at.x, at.y, at.z, eye)
	end
end)
vox.clip("walk", 0, 3, 10)
hive.origin(vector.zero)
