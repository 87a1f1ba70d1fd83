--!strict
-- A hunter with two scythes, which it throws wide before it strikes.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local green, dark = kit.ramp("#209040", "#b8ff58", 4), kit.ramp("#186048", "#40b868", 2)
local blade, eye = kit.ramp("#90d8b0", "#ffffff", 3, "metal", 0.5), kit.color("#fff040", "glow", 0.9)

hive.animate(4, function(frame: number)
	local step, open = frame % 2, frame // 2
	hive.limb(v(1, -1, 0), v(8, -1 - step, 2), v(8, -6 + step, -2), 0.7, 0.5, dark)
	hive.blob(v(0, -6, 0), v(2.8, 6, 2.4), function(within: vector, cell: vector): number?
		return if cell.y % 3 == 0 then dark[1] else kit.shade(green, within.z)
	end)
	hive.limb(v(1, -2, 2), v(3 + 3 * open, -5, 3), v(4 + 5 * open + step, -11 + 2 * open, 3), 1.5, 0.7, { green[4], green[3], blade[1] })
	hive.limb(v(0, -2, 1), v(0, 1, 1), v(0, 4, 3), 1.7, 1.2, { green[2], green[3] })
	hive.blob(v(0, 5, 3), v(2.6, 1.9, 1.6), hive.domed(green))
	hive.dot(0, 7, 2, blade[3])
	hive.blob(v(2.5, 5.5, 4), v(1.2, 1.2, 1.2), eye)
	local elbow = v(6 + 2 * open, 3 - open, 2)
	hive.limb(v(1, 1, 1), v(4, 0, 1), elbow, 0.9, 1.3, { green[2], green[3] })
	hive.limb(elbow, v(9 + 3 * open, 8 - 2 * open, 2), v(3 + step + 8 * open, 12 - open, 1), 1.6, 0.5, blade)
end)
vox.clip("stalk", 0, 1, 5)
vox.clip("rear", 2, 3, 12)
vox.attach("muzzle", 0.5, 8, 0.5)
hive.origin(vector.zero)
