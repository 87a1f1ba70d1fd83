--!strict
-- A stretch of the lava river: rafts of crust with the glow between them. It repeats along Y.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

local LENGTH, HALF, RAFT = 96, 36, 12
local crust = kit.ramp("#1c0c0e", "#30100e", 3)

--- How far a cell is from the edge of its raft, and a number that the whole raft shares.
local function raft(x: number, y: number): (number, number)
	local nearest, second, mark = math.huge, math.huge, 0
	for column = x // RAFT - 1, x // RAFT + 1 do
		for row = y // RAFT - 1, y // RAFT + 1 do
			local wrapped = row % (LENGTH // RAFT)
			local across, along = (column + kit.hash(column + 9, wrapped, 1)) * RAFT - x, (row + kit.hash(column + 9, wrapped, 2)) * RAFT - y
			local distance = math.sqrt(across * across + along * along)
			second = math.min(second, math.max(nearest, distance))
			if distance < nearest then
				nearest, mark = distance, kit.hash(column + 9, wrapped, 3) :: number
			end
		end
	end
	return second - nearest, mark
end

vox.rename("river")
kit.fill({ -HALF, 0, 0 }, { HALF - 1, LENGTH - 1, 0 }, function(x: number, y: number): number?
	local edge, mark = raft(x, y)
	local current = math.max(0, 1 - math.abs(x - 7 * math.sin(y / LENGTH * 2 * math.pi)) / 17)
	local gap = 1.1 + 3.4 * current
	return if edge > gap then kit.shade(crust, mark) else kit.shade(forge.lava, (1 - edge / gap) * (0.35 + 0.65 * current))
end)
vox.part("")
vox.pivot(0, LENGTH / 2, 0)
