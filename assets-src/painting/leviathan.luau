--!strict
-- The armoured sky whale. Its fins and howdahs are models of their own, so that each can be shot off.
-- It rears and drops its jaw to sing, curls round its storm engine, and lifts its flukes to call the lightning.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")
local rig = require("./lib/rig")
local v = vector.create

local NOSE, WAIST, STOCK = 36, -20, -40
local FORE, AFT = v(23, 15, 3), v(18, -16, 3)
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

rig.hinge("hull", vector.zero)
kit.fill({ -16, WAIST, -7 }, { 16, 15, 12 }, skin)
kit.fill({ -16, 16, 0 }, { 16, NOSE, 12 }, skin)

-- The saddle cloth, and the outriggers that carry the howdahs.
plate({ -18, -9, 3 }, { 18, 7, 14 }, function(_: number, y: number, height: number): number?
	return if y == -9 or y == 7 or height < 0.36 then gold[3] else kit.shade(cloth, height)
end)
for _, deck in { FORE, AFT } do
	for side = -1, 1, 2 do
		sky.block({ math.min(side * 7, side * deck.x), deck.y - 1, 0 }, { math.max(side * 7, side * deck.x), deck.y + 1, 1 }, gold[2])
		sky.blob({ side * deck.x, deck.y, 1 }, { 3.4, 3.4, 1.2 }, function(): number?
			return wood
		end)
	end
end
rig.attachPair("fore", "hull", FORE)
rig.attachPair("aft", "hull", AFT)
rig.attachPair("fin", "hull", v(33, 1, 0))

for side = -1, 1, 2 do
	sky.blob({ side * 12, 24, 6 }, { 3.4, 4.2, 3.4 }, function(i: number, j: number, k: number): number?
		if j < -1 - i * side * 0.6 or k < 0 then
			return dark
		end
		return if i == 0 and j >= 0 and j <= 2 then dark else eye
	end)
end

-- An underbite, so that the teeth and the glow of the throat show from above.
rig.joint("jaw", "hull", v(0, 16, -2))
kit.fill({ -18, 16, -5 }, { 18, NOSE + 5, 2 }, function(x: number, y: number, z: number): number?
	local inset = girth(y - 5) + 1.5 - math.abs(x)
	if inset < 0 or (z >= 0 and depth(x, y, z) <= 1) then
		return nil
	end
	local isRim = inset < 2 or y >= NOSE + 4
	if z <= -1 and isRim then
		return if x % 3 == 0 then groove else belly
	elseif z <= -1 then
		-- Ribs of light spread from the gullet.
		local reach = math.sqrt(x * x + (y - 18) ^ 2)
		return if reach < 9 then rune elseif reach % 5 < 1.6 or inset < 3.5 then vein else flesh
	end
	return if isRim and y > 23 and (if y >= NOSE + 2 then x else y) % 3 == 0 then ivory else nil
end)

-- The storm engine on the saddle.
rig.joint("engine", "hull", v(0, -1, 12))
sky.blob({ 0, -1, 12 }, { 6.4, 6.4, 2.4 }, function(i: number, j: number): number?
	return if sky.slice(i, j, 16) % 2 == 0 then gold[4] else gold[1]
end)
sky.blob({ 0, -1, 14 }, { 4.2, 4.2, 3.6 }, function(i: number, j: number, k: number): number?
	return if i * i + j * j + k * k < 8 then rune else dome
end)

rig.pair("helm", "hull", v(2, 10, 13), function(side: number)
	plate({ math.min(side * 2, side * 16), 10, 4 }, { math.max(side * 2, side * 16), 33, 14 }, function(x: number, y: number, height: number): number?
		local edge = (if y > 18 then 8.5 - math.max(y - 27, 0) * 0.7 else 8.5 + (18 - y) * 0.8) - x
		if edge < 0 then
			return nil
		end
		local band = (y + x // 2) % 7
		return if edge < 1.5 or y == 10 then gold[3] elseif band == 0 then steel[1] else kit.shade(steel, height * 0.6 + band * 0.06)
	end)
end)

rig.joint("crest", "hull", v(0, 9, 12))
for y = 9, 34 do
	local base = math.floor(girth(y) * 0.72) + 1
	sky.block({ -1, y, base - 1 }, { 1, y, base + 1 }, gold[2])
	sky.block({ 0, y, base + 2 }, { 0, y, base + 2 + (34 - y) % 5 // 2 }, if y % 5 == 0 then rune else gold[4])
end

rig.joint("backplates", "hull", v(0, -11, 9))
plate({ -9, WAIST, 4 }, { 9, -11, 13 }, function(x: number, y: number, height: number): number?
	return if height < 0.66 then nil elseif (y - x // 2) % 5 == 0 then gold[3] else kit.shade(steel, height)
end)

--- A length of tail. Its core reaches into the length before it, to fill the joint when that bends.
local function tail(back: number, front: number)
	kit.fill({ -9, back, -4 }, { 9, front + 3, 8 }, function(x: number, y: number, z: number): number?
		if y > front then
			return if depth(x, front - 2, z) <= 0.9 then hide[2] else nil
		end
		local isSpine = x == 0 and y % 5 < 3 and z > 0 and depth(0, y, z - 2) <= 1
		return skin(x, y, z) or (if isSpine then gold[4] else nil)
	end)
end

rig.joint("tail", "hull", v(0, WAIST, 0))
tail(WAIST - 9, WAIST - 1)
rig.joint("stock", "tail", v(0, WAIST - 9, 0))
tail(STOCK + 2, WAIST - 10)
rig.joint("flukes", "stock", v(0, STOCK + 2, 0))
tail(STOCK - 2, STOCK + 1)
for x = 0, 19 do
	local out = x / 19
	local front, back = math.round(STOCK + 2 - 12 * out ^ 1.7), math.round(STOCK - 6 - 4 * out ^ 0.4 - 2 * out ^ 3)
	for y = back, front do
		local color = kit.shade(hide, 0.95 - (front - y) * 0.07)
		color = if y == back then rune elseif y == back + 1 then belly elseif y >= front - 1 and x > 3 then gold[3] else color
		sky.pair(x, y, 0, color)
		sky.pair(x, y, -1, hide[1])
	end
end
sky.centre()

--- The tail, bent by the same degrees at each of its joints.
local function bent(turn: vector)
	return { tail = { turn = turn }, stock = { turn = turn }, flukes = { turn = turn } }
end

local key = rig.key
local GAPING = { hull = { turn = v(22, 0, 0) }, jaw = { turn = v(-38, 0, 0), size = v(1.15, 1.3, 1) } }
local BRISTLING = { helm = { turn = v(14, -30, -12) }, crest = { turn = v(12, 0, 0), size = v(1.5, 1, 1.3) }, backplates = { turn = v(-25, 0, 0) } }
local RISEN = { engine = { move = v(0, 0, 8), size = v(1.7, 1.7, 1.7) } }
local CURLED = rig.all(RISEN, bent(v(0, 0, 26)), { hull = { turn = v(0, 0, -12) } })

rig.sway("idle", 2.4, {
	hull = { move = v(0, 0, 1.2), turn = v(3, 0, 0) },
	tail = { turn = v(10, 0, 4), lag = 0.15 },
	stock = { turn = v(14, 0, 6), lag = 0.3 },
	flukes = { turn = v(24, 0, 6), lag = 0.45 },
	jaw = { turn = v(4, 0, 0), lag = 0.5 },
	engine = { spin = v(0, 0, 90) },
}, { jaw = { turn = v(-4, 0, 0) } })
rig.attack("song", 0.8, rig.all(GAPING, bent(v(-16, 0, 0)), { hull = { move = v(0, -4, 0) } }), {
	hull = { move = v(0, 3, 0), turn = v(8, 0, 0) },
	jaw = { turn = v(-24, 0, 0), size = v(1.25, 1.3, 1) },
	helm = { turn = v(0, -14, -6) },
})
rig.once("whirlpool-wind", { key(0, {}, "easeOut"), key(0.4, CURLED, "easeIn"), key(0.8, rig.all(CURLED, { engine = { turn = v(0, 0, 360) } })) })
rig.sway("whirlpool", 1, {
	engine = { spin = v(0, 0, 720) },
	hull = { turn = v(0, 8, -5) },
	tail = { turn = v(0, 0, 18), lag = 0.1 },
	stock = { turn = v(0, 0, 22), lag = 0.25 },
	flukes = { turn = v(0, 0, 26), lag = 0.4 },
}, RISEN)
rig.once("lightning", rig.windUp(1.1, rig.all(BRISTLING, RISEN, bent(v(-30, 0, 0)), { hull = { turn = v(-14, 0, 0) }, flukes = { size = v(1.3, 1.3, 1.3) } })))
rig.once("howl-wind", { key(0, rig.all(BRISTLING, bent(v(14, 0, 0))), "easeOut"), key(0.7, rig.all(BRISTLING, rig.partly(GAPING, 1.3))) })
vox.event("howl-wind", 0, "summon")
rig.sway("howl", 1.1, {
	hull = { turn = v(0, 12, 10) },
	tail = { turn = v(0, 0, -16), lag = 0.1 },
	stock = { turn = v(0, 0, -20), lag = 0.2 },
	flukes = { turn = v(0, 0, -24), lag = 0.3 },
}, rig.all(BRISTLING, GAPING))
rig.once("reel", { key(0, GAPING), key(0.4, GAPING), key(1.3, bent(v(-28, 0, 0))), key(2, bent(v(15, 0, 0))) })
