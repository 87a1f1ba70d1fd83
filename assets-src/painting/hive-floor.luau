--!strict
-- A stretch of honeycomb, with capped cells, grubs and pools of acid. It repeats along Y.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local WIDTH, PITCH, ROWS = 12, 10, 6
local wax, pit = kit.ramp("#221838", "#3a2a58", 3), kit.color("#0c0818")
local cap, grub = kit.ramp("#1c142e", "#2a1e42", 2), kit.ramp("#14222a", "#1e3838", 2)
local acid = { kit.color("#0e2c18", "glow", 0.1), kit.color("#17481c", "glow", 0.15), kit.color("#286420", "glow", 0.2) }

for y = 0, ROWS * PITCH - 1 do
	for x = -38, 37 do
		local column, row, inset = hive.comb(x, y, WIDTH, PITCH)
		row %= ROWS
		local kind, tier = kit.hash(column, row, 7), math.floor(kit.hash(column, row, 2) * 3)
		local top = 3 + tier * 2
		if inset < 1.4 then
			hive.column(x, y, top, wax[tier + 1])
		elseif kind < 0.24 then
			hive.column(x, y, top - 2, kit.shade(acid, (inset - 1.4) / 3.8))
		elseif kind < 0.5 then
			hive.column(x, y, top - 1, cap[if inset > 3 then 2 else 1])
		elseif kind < 0.68 and inset > 2.6 then
			hive.column(x, y, top - 2, grub[if inset > 4 then 2 else 1])
		else
			hive.column(x, y, 0, pit)
		end
	end
end
hive.origin(v(0, ROWS * PITCH / 2, 0))
