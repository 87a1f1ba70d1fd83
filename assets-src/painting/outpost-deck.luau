--!strict
-- One tile of the station's quay. X runs outwards from the trench, and the tile repeats along Y.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local WIDTH, LENGTH, LOT = 140, 128, 32

local hull = kit.ramp("#10142a", "#56648e", 7)
local teal = kit.color("#1c5464")
local ochre = kit.color("#6c6038")
local window = kit.color("#c8c088", "glow", 0.25)
local lamp = kit.color("#38b4cc", "glow", 0.4)
local leaves = kit.ramp("#14483c", "#3c9460", 3, "glow", 0.12)
local glass = kit.color("#4c8cb4", "glass", 0.72)
local cargo = { teal, ochre, kit.color("#443868"), kit.color("#2c4880"), hull[5] }
local box = art.box

-- Each of these builds on a lot, given its middle.
local function pad(x: number, y: number)
	kit.fill({ x - 13, y - 13, 1 }, { x + 13, y + 13, 2 }, function(i: number, j: number): number?
		local ring = art.octagon(i - x, j - y)
		return if ring > 13 then nil elseif ring > 11.6 then hull[5] elseif ring > 8.6 and ring <= 10 then ochre else hull[2]
	end)
	for _, side in { -1, 1 } do
		box(lamp, x + 12 * side, y - 1, 3, x + 12 * side, y + 1, 3)
		box(lamp, x - 1, y + 12 * side, 3, x + 1, y + 12 * side, 3)
	end
	-- A parked shuttle.
	for step = 0, 3 do
		box(hull[6], x - 6 + step, y - 4, 3, x + 6 - step, y - 3 + step, 3)
	end
	box(hull[7], x - 1, y - 5, 3, x + 1, y + 6, 4)
	box(teal, x - 1, y + 2, 5, x + 1, y + 4, 5)
	box(hull[5], x, y - 5, 5, x, y - 3, 6)
end

local function tower(x: number, y: number)
	for tier, reach in { 12, 8, 4 } do
		local floor = tier * 6 - 5
		box(hull[4], x - reach, y - reach, floor, x + reach, y + reach, floor + 4)
		box(hull[6], x - reach, y - reach, floor + 5, x + reach, y + reach, floor + 5)
		box(hull[3], x - reach + 1, y - reach + 1, floor + 5, x + reach - 1, y + reach - 1, floor + 5)
		for along = 2 - reach, reach - 2, 3 do
			local pane = if kit.hash(x + along, y, tier) < 0.7 then window else hull[1]
			box(pane, x + along, y - reach, floor + 2, x + along + 1, y + reach, floor + 3)
			box(pane, x - reach, y + along, floor + 2, x + reach, y + along + 1, floor + 3)
		end
	end
	box(hull[7], x, y, 19, x, y, 23)
	box(lamp, x, y, 24, x, y, 24)
end

local function garden(x: number, y: number)
	kit.fill({ x - 13, y - 13, 1 }, { x + 13, y + 13, 10 }, function(i: number, j: number, z: number): number?
		local ring, roof = art.octagon(i - x, j - y), math.min(13, 16.5 - z)
		if ring > roof then
			return nil
		elseif z <= 2 then
			return if ring > 11.6 then hull[5] else leaves[1]
		elseif ring > roof - 1.4 or z == 10 then
			return if i == x or j == y then hull[6] else glass
		end
		return if z < kit.hash(i // 3, j // 3, 4) * 11 - 4 then leaves[if z > 4 then 3 else 2] else nil
	end)
end

local function tanks(x: number, y: number)
	for _, middle in { x - 7, x + 7 } do
		kit.fill({ middle - 5, y - 12, 1 }, { middle + 5, y + 12, 9 }, function(i: number, j: number, z: number): number?
			local along = math.abs(j - y)
			if art.octagon(i - middle, z - 4) > math.min(5, 14.5 - along) then
				return nil
			end
			return if along == 7 or along == 8 then teal else hull[3 + z // 3]
		end)
	end
	box(ochre, x - 2, y - 1, 5, x + 2, y + 1, 6)
end

local function yard(x: number, y: number)
	for column = -2, 1 do
		for row = -1, 0 do
			local left, front = x + column * 6 + 1, y + row * 13 + 1
			local top = 3 + 3 * math.floor(kit.hash(left, front, 2) * 3)
			box(cargo[1 + math.floor(kit.hash(left, front, 7) * #cargo)], left, front, 1, left + 4, front + 10, top)
			box(hull[2], left, front + 5, top, left + 4, front + 5, top)
		end
	end
end

local function dish(x: number, y: number)
	box(hull[4], x - 5, y - 5, 1, x + 5, y + 5, 5)
	kit.fill({ x - 12, y - 12, 6 }, { x + 12, y + 12, 10 }, function(i: number, j: number, z: number): number?
		local step = art.octagon(i - x, j - y) // 3.1
		return if step < 4 and z - 6 >= step and z - 7 <= step then hull[4 + step] else nil
	end)
	box(hull[2], x, y, 7, x, y, 14)
	box(lamp, x, y, 15, x, y, 15)
end

local function vents(x: number, y: number)
	box(hull[4], x - 12, y - 11, 1, x + 12, y + 11, 3)
	for row = -8, 8, 4 do
		box(0, x - 9, y + row - 1, 3, x + 9, y + row, 3)
		box(teal, x - 9, y + row - 1, 2, x + 9, y + row, 2)
	end
end

-- The quay's wall, with a tramway on top and a berth for every two lots.
box(hull[2], 0, 0, -1, WIDTH - 1, LENGTH - 1, 0)
box(hull[3], 0, 0, -18, 1, LENGTH - 1, -1)
box(hull[5], -1, 0, 0, 1, LENGTH - 1, 2)
box(hull[1], 2, 0, 0, 7, LENGTH - 1, 0)
box(teal, 4, 0, 1, 5, LENGTH - 1, 1)
for y = 0, LENGTH - 1, 16 do
	box(hull[5], -2, y, -18, 0, y + 2, 3)
	box(lamp, -2, y + 1, 3, -1, y + 1, 3)
	box(window, 0, y + 5, -5, 0, y + 13, -4)
	box(if y % 48 == 0 then window else teal, 0, y + 5, -12, 0, y + 13, -11)
end
for y = 24, LENGTH - 1, 64 do
	box(hull[4], -14, y, -9, -1, y + 3, -7)
	box(hull[5], -18, y - 4, -10, -14, y + 7, -6)
	box(ochre, -17, y - 3, -6, -15, y + 6, -6)
	box(lamp, -18, y + 1, -6, -18, y + 2, -6)
end

local LOTS: { { (x: number, y: number) -> () } } = {
	{ pad, tanks, garden, yard },
	{ tower, dish, tower, vents },
	{ yard, vents, pad, yard },
	{ vents, yard, vents, vents },
}
for column, lots in LOTS do
	for row, build in lots do
		local x, y = 8 + LOT * column - LOT // 2, LOT * row - LOT // 2
		box(hull[3], x - 15, y - 15, 0, x + 14, y + 14, 0)
		build(x, y)
	end
end
art.origin(0, LENGTH // 2, 0)
