--!strict
-- A tower on the hive's skyline: stacked bulbs with lit cells, and a crown of horns.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local wax, window = kit.ramp("#140c28", "#2c1c4c", 3), kit.color("#58a838", "glow", 0.4)

for tier = 0, 4 do
	local radius = 8 - tier * 1.3
	hive.blob(v(0, 0, tier * 8), v(radius, radius, 6), function(within: vector, cell: vector): number?
		return if within.z == 0 and (cell.x + tier) % 3 == 0 then window else kit.shade(wax, within.z + 0.5)
	end)
end
hive.limb(v(1, 0, 33), v(8, 0, 38), v(3, 0, 47), 1.6, 0.6, wax)
hive.blob(v(0, 0, 42), vector.one * 1.5, window)
hive.origin(vector.zero)
