--!strict
-- Clear sea ice over the channel, cracked into plates, as a tile that repeats. The whales show through it.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local plates = kit.ramp("#0c2c50", "#184468", 3, "glass", 0.68)
local slabAt = glacier.slabs(20, 6, 11)

kit.fill({ -70, 0, 0 }, { 70, 119, 0 }, function(x: number, y: number): number?
	local column, row, crack = slabAt(x, y)
	local luck = kit.hash(column, row % 6, 5)
	return if crack > 1.6 and luck > 0.22 then kit.shade(plates, (luck - 0.22) / 0.78) else nil
end)
glacier.origin(0, 60, 0)
