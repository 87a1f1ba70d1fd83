--!strict
-- One side of the trench: overlapping plates of chitin, with veins that pulse towards +X. It repeats along Y.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local LENGTH, PLATE = 48, 16
local chitin, crease = kit.ramp("#140e24", "#30224c", 4), kit.color("#0a0614")
local vein = { kit.color("#143026"), kit.color("#1c4c24", "glow", 0.15), kit.color("#38802a", "glow", 0.3) }

--- How far along its plate a cell is, from 0 up to 1. The plates' edges are scalloped.
local function along(x: number, y: number): number
	return (y + math.round(6 * math.abs(math.sin(x * math.pi / 26)))) % PLATE / PLATE
end

local function height(x: number, y: number): number
	return 1 + math.floor(along(x, y) * 4)
end

vox.rename("plates")
for y = 0, LENGTH - 1 do
	for x = 0, 77 do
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
		for strand, middle in { 14, 52 } do
			local x = middle + math.round(3 * math.sin(y * 2 * math.pi / LENGTH + strand))
			vox.color(color(y // 6))
			vox.box(x, y, 4, x + 1, y, 5)
		end
	end
	for x = 16, 77 do
		local y = 20 + math.round(3 * math.sin(x / 7))
		vox.color(color(x // 7))
		vox.box(x, y, 4, x, y + 1, 5)
	end
	for place, at in { v(27, 40, 4), v(39, 8, 4), v(44, 34, 4), v(65, 38, 4) } do
		hive.blob(at, v(4.4, 4.4, 1.5), chitin[4])
		hive.blob(at + v(0, 0, 1), v(2.6, 2.6, 2.2), color(place))
	end
end)
vox.clip("pulse", 0, 3, 5)
hive.origin(v(0, LENGTH / 2, 0))
