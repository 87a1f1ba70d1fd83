--!strict
-- A cluster of eggs at the Queen's flank. It swells, and squeezes one out.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local rig = require("./lib/rig")
local v = vector.create

local skin = kit.ramp("#38187c", "#8850d8", 3)
local roe = { kit.color("#388820"), kit.color("#70d828", "glow", 0.3), kit.color("#e0ff90", "glow", 0.6) }

rig.hinge("sac", vector.zero)
hive.animate(3, function(frame: number)
	hive.blob(v(0, 0, 0), v(8, 10, 5), hive.domed(skin))
	for index, at in { v(0, -8, 2), v(5, -4, 2), v(5.5, 3, 2), v(0, 8, 2), v(0, 0, 5) } do
		hive.blob(at, vector.one * (3.3 + (index + frame) % 3 * 0.4), hive.domed(roe))
	end
end)
hive.origin(vector.zero)

rig.frames(0, 2, 5)
rig.sway("throb", 1.2, { sac = { size = v(1.06, 0.96, 1.06) } })
rig.attack("strike", 0.7, { sac = { size = v(1.45, 1.3, 1.6) } }, { sac = { size = v(0.7, 1.3, 0.7) } })
