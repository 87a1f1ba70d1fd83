--!strict
-- The armoured sky whale. Its fins and howdahs are models of their own, so that each can be shot off.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local NOSE, WAIST, STOCK = 36, -20, -40
local hide = kit.ramp("#27357e", "#86a8ee", 5)
local belly, groove = kit.color("#e4ecfa"), kit.color("#9aa8cc")
local gold = kit.ramp("#96641c", "#ffd866", 4, "metal", 0.5)
local steel = kit.ramp("#7c88a8", "#eef2fc", 4, "metal", 0.4)
local cloth, wood = kit.ramp("#7c1220", "#cc2c34", 3), kit.color("#6a4024")
local dark, ivory = kit.color("#161838"), kit.color("#fff6dc")
local rune, eye = kit.color("#70f4ff", "glow", 0.8), kit.color("#fff070", "glow", 1)
local flesh, vein = kit.color("#1c2a60"), kit.color("#38c8e8", "glow", 0.5)
local dome = kit.color("#90f0ff", "glass", 0.35)

--- Half the body's width: a blunt head, and a long taper to the tail.
local function girth(y: number): number
	if y > 14 then
		return 16 * math.max(1 - ((y - 14) / (NOSE - 13.5)) ^ 3, 0) ^ 0.5
	end
	return 3 + 13 * (0.5 + 0.5 * math.cos(math.pi * math.min((14 - y) / (14 - STOCK), 1))) ^ 0.85
end

--- How far a cell is from the spine, where 1 is the skin, and the skin's distance in cells.
local function depth(x: number, y: number, z: number): (number, number)
	local width = math.max(girth(y), 0.1)
	return math.sqrt(x * x + (z / (if z > 0 then 0.72 else 0.4)) ^ 2) / width, width
end

local function skin(x: number, y: number, z: number): number?
	local share, width = depth(x, y, z)
	if share > 1 then
		return nil
	elseif share < 1 - 2.6 / width and y < NOSE - 4 then
		-- What a wound shows.
		return if y % 4 == 0 then vein else flesh
	elseif z < 0 then
		return if x % 3 == 0 then groove else belly
	elseif y < 8 and y % 3 ~= 0 and math.abs(math.abs(x) - width * 0.84) < 0.6 then
		return rune
	end
	return kit.shade(hide, z / (width * 0.72))
end

--- Covers the back between two rows with a shell that is two cells thick.
local function plate(low: { number }, high: { number }, shader: (x: number, y: number, height: number) -> number?)
	kit.fill(low, high, function(x: number, y: number, z: number): number?
		local share, width = depth(x, y, z)
		return if share > 1 and share <= 1 + 2 / width then shader(math.abs(x), y, z / (width * 0.72 + 1.5)) else nil
	end)
end

vox.rename("hull")
kit.fill({ -16, WAIST, -7 }, { 16, NOSE, 12 }, skin)

-- An underbite, so that the teeth and the glow of the throat show from above.
kit.fill({ -18, 16, -5 }, { 18, NOSE + 5, 2 }, function(x: number, y: number, z: number): number?
	local inset = girth(y - 5) + 1.5 - math.abs(x)
	if inset < 0 or depth(x, y, math.max(z, 0)) <= 1 then
		return nil
	end
	local isRim = inset < 2 or y >= NOSE + 4
	if z <= -1 then
		return if isRim then (if x % 3 == 0 then groove else belly) else vein
	end
	return if isRim and y > 23 and (if y >= NOSE + 2 then x else y) % 3 == 0 then ivory else nil
end)

-- The saddle cloth, and the outriggers that carry the howdahs.
plate({ -18, -9, 3 }, { 18, 7, 14 }, function(_: number, y: number, height: number): number?
	return if y == -9 or y == 7 or height < 0.36 then gold[3] else kit.shade(cloth, height)
end)
for _, deck in { { 23, 15, "fore" }, { 18, -16, "aft" } } :: { { any } } do
	local x: number, y: number = deck[1], deck[2]
	for side, name in { [-1] = "left", [1] = "right" } do
		sky.block({ math.min(side * 7, side * x), y - 1, 0 }, { math.max(side * 7, side * x), y + 1, 1 }, gold[2])
		sky.blob({ side * x, y, 1 }, { 3.4, 3.4, 1.2 }, function(): number?
			return wood
		end)
		vox.attach(`{deck[3]}-{name}`, side * x + 0.5, y + 0.5, 3.5)
	end
end

-- The storm engine on the saddle.
sky.blob({ 0, -1, 12 }, { 6.4, 6.4, 2.4 }, function(i: number, j: number): number?
	return if sky.slice(i, j, 16) % 2 == 0 then gold[4] else gold[1]
end)
sky.blob({ 0, -1, 14 }, { 4.2, 4.2, 3.6 }, function(i: number, j: number, k: number): number?
	return if i * i + j * j + k * k < 8 then rune else dome
end)

for side = -1, 1, 2 do
	sky.blob({ side * 12, 24, 6 }, { 3.4, 4.2, 3.4 }, function(i: number, j: number, k: number): number?
		if j < -1 - i * side * 0.6 or k < 0 then
			return dark
		end
		return if i == 0 and j >= 0 and j <= 2 then dark else eye
	end)
end

for side, name in { [-1] = "helm-left", [1] = "helm-right" } do
	vox.addPart(name)
	plate({ math.min(side * 2, side * 16), 10, 4 }, { math.max(side * 2, side * 16), 33, 14 }, function(x: number, y: number, height: number): number?
		local edge = (if y > 18 then 8.5 - math.max(y - 27, 0) * 0.7 else 8.5 + (18 - y) * 0.8) - x
		if edge < 0 then
			return nil
		end
		local band = (y + x // 2) % 7
		return if edge < 1.5 or y == 10 then gold[3] elseif band == 0 then steel[1] else kit.shade(steel, height * 0.6 + band * 0.06)
	end)
end

vox.addPart("crest")
for y = 9, 34 do
	local base = math.floor(girth(y) * 0.72) + 1
	sky.block({ -1, y, base - 1 }, { 1, y, base + 1 }, gold[2])
	sky.block({ 0, y, base + 2 }, { 0, y, base + 2 + (34 - y) % 5 // 2 }, if y % 5 == 0 then rune else gold[4])
end

vox.addPart("backplates")
plate({ -9, WAIST, 4 }, { 9, -11, 13 }, function(x: number, y: number, height: number): number?
	return if height < 0.66 then nil elseif (y - x // 2) % 5 == 0 then gold[3] else kit.shade(steel, height)
end)

vox.addPart("tail")
sky.animate(6, function(phase: number)
	local function lift(y: number): number
		return math.round(5 * ((WAIST - y) / 32) ^ 1.6 * math.sin(phase + y * 0.06))
	end
	for y = STOCK - 2, WAIST - 1 do
		local rise = lift(y)
		kit.fill({ -9, y, rise - 4 }, { 9, y, rise + 8 }, function(x: number, _: number, z: number): number?
			local isSpine = x == 0 and y % 5 < 3 and z > rise and depth(0, y, z - rise - 2) <= 1
			return skin(x, y, z - rise) or (if isSpine then gold[4] else nil)
		end)
	end
	for x = 0, 19 do
		local out = x / 19
		local front, back = math.round(STOCK + 2 - 12 * out ^ 1.7), math.round(STOCK - 6 - 4 * out ^ 0.4 - 2 * out ^ 3)
		for y = back, front do
			local color = kit.shade(hide, 0.95 - (front - y) * 0.07)
			color = if y == back then rune elseif y == back + 1 then belly elseif y >= front - 1 and x > 3 then gold[3] else color
			sky.pair(x, y, lift(y), color)
			sky.pair(x, y, lift(y) - 1, hide[1])
		end
	end
end)
vox.clip("swim", 0, 5, 6)
sky.centre()
