--!strict
-- One side of the canyon: basalt columns that climb from the lava at X = 0 to a terrace with a railway. It repeats along Y.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

local LENGTH, WIDTH, TERRACE, COLUMN = 96, 96, 36, 4

--- The top of a column. Rows wrap round, so that tiles meet.
local function height(column: number, row: number): number
	row %= LENGTH // COLUMN
	local chance = kit.hash(column, row, 5)
	if column < 0 then
		return 0
	elseif column < 6 then
		local bay = kit.noise(0.5, row / 4, 2, LENGTH // COLUMN // 4)
		return math.clamp(math.floor((column - 2.2 * bay + 0.4) * 7 + chance * 7), 0, TERRACE)
	elseif column < 15 then
		return TERRACE
	end
	return TERRACE + math.min(column - 14, 4) * 2 + math.floor(chance * 4)
end

vox.rename("cliff")
for column = 0, WIDTH // COLUMN - 1 do
	for row = 0, LENGTH // COLUMN - 1 do
		local top, x, y = height(column, row), column * COLUMN, row * COLUMN
		local foot = math.min(top, height(column - 1, row), height(column + 1, row), height(column, row - 1), height(column, row + 1))
		local isPaved = column >= 6 and column < 15
		local tone = if isPaved then 2 + (column // 3 + row // 3) % 2 else 2 + math.floor(kit.hash(column, row, 8) * 2 + math.min(top / 15, 2.4))
		if top > 0 then
			kit.fill({ x, y, foot }, { x + COLUMN - 1, y + COLUMN - 1, top }, function(_: number, _: number, z: number): number?
				-- The lava lights the feet of the columns.
				if z < top and z < 14 then
					return if z < 3 then forge.lava[1] else forge.rust[if z < 8 then 2 else 1]
				end
				return forge.basalt[if z == top then tone else tone - 1]
			end)
		end
	end
end
for y = 0, LENGTH - 1, 4 do
	forge.box(forge.rust[2], { 25, y, TERRACE }, { 31, y + 1, TERRACE })
end
for _, x in { 26, 30 } do
	forge.box(forge.girder[4], { x, 0, TERRACE + 1 }, { x, LENGTH - 1, TERRACE + 1 })
end
forge.box(forge.lava[1], { 57, 0, TERRACE }, { 58, LENGTH - 1, TERRACE })
vox.part("")
vox.pivot(0, LENGTH / 2, TERRACE + 1)
