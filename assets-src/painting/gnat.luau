--!strict
-- A striped fly with a blur of wings.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local gold, stripe = kit.ramp("#c88a10", "#fff060", 3), kit.color("#3a2048")
local wing, eye = kit.ramp("#70b8d8", "#f0ffff", 3), kit.color("#50ffd0", "glow", 0.8)

hive.animate(2, function(frame: number)
	hive.blob(v(0, -3, 0), v(2.4, 3.6, 2.2), function(within: vector, cell: vector): number?
		return if cell.y % 3 == 1 then stripe else kit.shade(gold, within.z + 0.2)
	end)
	hive.blob(v(0, 2, 0), v(1.8, 2.2, 1.8), hive.domed(gold))
	hive.blob(v(1.6, 3.4, 1), v(1.1, 1.1, 1.1), eye)
	hive.limb(v(0, 4, 0), v(0, 5, 0), v(0, 6, -1), 0.5, 0.5, { wing[3] })
	hive.limb(v(2, 1, 1), v(4, 1 - frame, 2), v(6, -3 * frame, 3 - 2 * frame), 0.7, 1.4, wing)
end)
vox.clip("buzz", 0, 1, 16)
hive.origin(vector.zero)
