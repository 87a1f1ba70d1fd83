--!strict
-- A cluster of eggs at the Queen's flank.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local skin = kit.ramp("#38187c", "#8850d8", 3)
local roe = { kit.color("#388820"), kit.color("#70d828", "glow", 0.3), kit.color("#e0ff90", "glow", 0.6) }

hive.animate(3, function(frame: number)
	hive.blob(v(0, 0, 0), v(8, 10, 5), hive.domed(skin))
	for index, at in { v(0, -8, 2), v(5, -4, 2), v(5.5, 3, 2), v(0, 8, 2), v(0, 0, 5) } do
		hive.blob(at, vector.one * (3.3 + (index + frame) % 3 * 0.4), hive.domed(roe))
	end
end)
vox.clip("throb", 0, 2, 5)
hive.origin(vector.zero)
