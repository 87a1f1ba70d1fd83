--!strict
-- A maw in the trench's floor: rings of petals and teeth round a throat that throbs.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local petal, tooth = kit.ramp("#1e1434", "#483070", 4), kit.ramp("#382858", "#70609c", 3)
local throat = kit.ramp("#0c2818", "#2c6c20", 4, "glow", 0.25)

vox.rename("petals")
for y = -38, 38 do
	for x = -38, 38 do
		local out, angle = math.sqrt(x * x + y * y), math.atan2(x, y)
		for ring = 1, 2 do
			local edge = 15 + ring * 11 - 7 * math.abs(math.sin(5 * angle + ring * math.pi / 2))
			if out >= 13 and out < edge then
				local isVein = (edge - out) // 1 == 4 or 15 + ring * 11 - edge < 14 / out
				hive.column(x, y, 8 - 3 * ring, if out > edge - 2 then petal[5 - ring] elseif isVein then throat[2] else petal[3 - ring])
				break
			end
		end
	end
end
for fang = 0, 4 do
	local way = v(math.sin((fang + 0.5) * math.pi / 5), math.cos((fang + 0.5) * math.pi / 5), 0)
	hive.limb(way * 19 + v(0, 0, 5), way * 17 + v(0, 0, 11), way * 9 + v(0, 0, 11), 2.2, 0.6, tooth)
end

vox.addPart("throat")
hive.animate(4, function(frame: number)
	hive.blob(v(0, 0, 2), v(13, 13, 0.5), function(within: vector): number?
		return throat[4 - (math.floor(vector.magnitude(within) * 5) - frame) % 4]
	end)
end)
vox.clip("throb", 0, 3, 5)
hive.origin(vector.zero)
