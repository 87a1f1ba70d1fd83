--!strict
-- A stretch of honeycomb, with capped cells, grubs and pools of acid. It repeats along Y.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local WIDTH, PITCH, ROWS = 12, 10, 6
local wax, pit = kit.ramp("#2c1c48", "#4a3070", 3), kit.color("#120a22")
local cap, grub = kit.ramp("#281a42", "#3c285c", 2), kit.ramp("#1c3038", "#2c5450", 2)
local acid = { kit.color("#123c1c", "glow", 0.1), kit.color("#1f6420", "glow", 0.2), kit.color("#3c8c24", "glow", 0.3) }

for y = 0, ROWS * PITCH - 1 do
	for x = -48, 47 do
		local column, row, inset = hive.comb(x, y, WIDTH, PITCH)
		row %= ROWS
		local kind, tier = kit.hash(column, row, 7), math.floor(kit.hash(column, row, 2) * 3)
		local top = 3 + tier * 2
		if inset < 1.4 then
			hive.column(x, y, top, wax[tier + 1])
		elseif kind < 0.24 then
			hive.column(x, y, top - 2, kit.shade(acid, (inset - 1.4) / 3.8))
		elseif kind < 0.5 then
			hive.column(x, y, if inset > 3 then top else top - 1, cap[if inset > 3 then 2 else 1])
		elseif kind < 0.68 and inset > 2.6 then
			hive.column(x, y, top - 2, grub[if inset > 4 then 2 else 1])
		else
			hive.column(x, y, 0, pit)
		end
	end
end
hive.origin(v(0, ROWS * PITCH / 2, 0))
