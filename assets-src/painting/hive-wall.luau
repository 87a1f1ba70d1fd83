--!strict
-- One side of the trench: overlapping plates of chitin, with veins that pulse towards +X. It repeats along Y.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local LENGTH, PLATE = 48, 16
local chitin, crease = kit.ramp("#18102a", "#30224c", 3), kit.color("#0a0614")
local vein = { kit.color("#143026"), kit.color("#1c4c24", "glow", 0.15), kit.color("#38802a", "glow", 0.3) }

--- How far along its plate a cell is, from 0 up to 1. The plates' edges are scalloped.
local function along(x: number, y: number): number
	return (y + math.round(6 * math.abs(math.sin(x * math.pi / 26)))) % PLATE / PLATE
end

local function height(x: number, y: number): number
	return 1 + math.floor(along(x, y) * 3)
end

vox.rename("plates")
for y = 0, LENGTH - 1 do
	for x = 0, 57 do
		hive.column(x, y, height(x, y), if along(x, y) < 0.1 then crease else chitin[height(x, y)])
	end
end

vox.addPart("veins")
hive.only(1)
hive.animate(4, function(frame: number)
	local function color(place: number): number
		return vein[math.max(1, 3 - (frame - place) % 4)]
	end
	for y = 0, LENGTH - 1 do
		for strand, middle in { 11, 42 } do
			local x = middle + math.round(3 * math.sin(y * 2 * math.pi / LENGTH + strand))
			vox.color(color(y // 6))
			vox.box(x, y, 3, x + 1, y, 4)
		end
	end
	for x = 13, 57 do
		local y = 20 + math.round(3 * math.sin(x / 7))
		vox.color(color(x // 7))
		vox.box(x, y, 3, x, y + 1, 4)
	end
	for place, at in { v(22, 40, 3), v(30, 8, 3), v(51, 34, 3) } do
		hive.blob(at, v(3.6, 3.6, 1.5), chitin[3])
		hive.blob(at + v(0, 0, 1), v(2.3, 2.3, 1.8), color(place))
	end
end)
vox.clip("pulse", 0, 3, 5)
hive.origin(v(0, LENGTH / 2, 0))
