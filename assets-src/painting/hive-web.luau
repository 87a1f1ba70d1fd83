--!strict
-- One panel of a weaver's wall.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local silk, dew = kit.ramp("#e8ffff", "#78b8e8", 3, "glow", 0.15), kit.color("#c8ff60", "glow", 0.8)

hive.animate(2, function(frame: number)
	for spoke = 0, 3 do
		local from, to = spoke * math.pi / 3 + math.pi / 6, spoke * math.pi / 3 - math.pi / 6
		local a, b = v(math.sin(from), math.cos(from), 0), v(math.sin(to), math.cos(to), 0)
		for ring, radius in { 6, 12 } do
			hive.limb(a * radius, (a + b) * radius * 0.36, b * radius, 0.66, 0.66, { silk[ring + 1] })
		end
		hive.limb(vector.zero, a * 6, a * 12, 0.66, 0.66, silk)
		hive.blob(a * 12, vector.one * (1.1 + (spoke + frame) % 2 * 0.5), dew)
	end
end)
vox.clip("glint", 0, 1, 4)
hive.origin(vector.zero)
