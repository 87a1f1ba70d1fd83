--!strict
-- Both banks of the glacier's channel, as a tile 60 cells long with the water at Z = 0. Any tile joins any other.

local glacier = require("./glacier")
local kit = require("./kit")

local shore = {}

local LENGTH, SLAB, NEAR, FAR = 60, 10, 28, 132
local ROWS = LENGTH // SLAB
-- Inland, nothing below this height can be seen.
local INLAND, PLATEAU = 84, 15

export type Ground = (x: number, y: number) -> number

--- Paints one bank, on `side` -1 or 1, as a part of its own. Returns the height of its ground.
local function bank(side: number, seed: number): Ground
	local snow = kit.ramp("#1a2e4c", "#465e80", 5)
	local ice = kit.ramp("#0a3050", "#247498", 4)
	local foam = kit.color("#1c7890", "glow", 0.12)
	local slabAt = glacier.slabs(SLAB, ROWS, 3 + side)
	local function ground(x: number, y: number): number
		local column, row = slabAt(math.abs(x), y)
		row %= ROWS
		-- The slabs that cross a tile's ends are the same in every tile.
		local rough = kit.hash(column, row, side + if row == 0 or row == ROWS - 1 then 0 else seed * 3)
		local inland = column - 4 + rough * 1.5
		return if inland < 0.4 then -1 elseif inland < 1 then 2 elseif inland < 2.6 then (inland * 6) // 1 else PLATEAU + 1 + (rough * 3 + inland * 0.4) // 1
	end
	-- A run of level ground is drawn a layer at a time, which is much faster than cell by cell.
	for y = 0, LENGTH - 1 do
		local from, top = NEAR, ground(NEAR, y)
		for x = NEAR + 1, FAR + 1 do
			local height = if x <= FAR then ground(x, y) else -1
			if height ~= top or x == INLAND then
				for z = if from >= INLAND then PLATEAU else 0, top do
					vox.color(if z == top or z > PLATEAU then kit.shade(snow, top / 22) elseif z == 0 then foam else kit.shade(ice, z / 14))
					vox.box(from * side, y, z, (x - 1) * side, y, z)
				end
				from, top = x, height
			end
		end
	end
	return ground
end

--- A pine that stands on a cell, with snow on its crown and along its four longest boughs.
function shore.pine(x: number, y: number, z: number, reach: number)
	local needles, snow = kit.ramp("#0a2c34", "#14484c", 2), kit.ramp("#386878", "#7898b4", 3)
	for i = -reach, reach do
		for j = -reach, reach do
			local out = math.abs(i) + math.abs(j)
			local top = (reach - out) * 2 + if out == 0 then 4 else 2
			for k = if out == 0 then -2 else 1, top do
				vox.set(x + i, y + j, z + k, if k >= top - 1 and i * j == 0 then kit.shade(snow, 1 - out / reach) else kit.shade(needles, k / reach / 2))
			end
		end
	end
end

--- Paints a tile. `furnish` is called at `count` scattered places on each bank's dry ground, with a number from 0 to 1.
function shore.paint(seed: number, count: number, furnish: (x: number, y: number, z: number, luck: number) -> ())
	for _, side in { -1, 1 } do
		if side < 0 then
			vox.rename("west")
		else
			vox.addPart("east")
		end
		local ground = bank(side, seed)
		for index = 1, count do
			-- Steps of irrational length scatter without clumping.
			local x = side * math.floor(50 + ((index * 0.7549 + seed * 0.31 + side * 0.2) % 1) ^ 1.3 * 66)
			local y = math.floor((index * 0.5698 + seed * 0.17 + side * 0.3) % 1 * LENGTH)
			if ground(x, y) > 2 then
				furnish(x, y, ground(x, y), kit.hash(index, seed, side + 1))
			end
		end
	end
	glacier.origin(0, LENGTH // 2, 0)
end

return shore
