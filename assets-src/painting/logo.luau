--!strict
-- The word VOXCADE in bevelled chrome italics on a dark plate. Its last letter is coming apart.

local kit = require("./lib/kit")

local WIDTH, HEIGHT, ADVANCE, LEFT = 14, 21, 16, -58

--- A box from (0, 0) to the letter's size, with its left and right corners cut by so many cells.
local function slab(u: number, v: number, left: number, right: number): boolean
	local edge = math.min(v, HEIGHT - 1 - v)
	return u + edge >= left and WIDTH - 1 - u + edge >= right
end

local function isCounter(u: number, v: number): boolean
	return u >= 4 and u <= 9 and v >= 4 and v <= 16
end

--- Without the steps of the slant, which would fray a diagonal stroke.
local function fromMiddle(u: number, v: number): number
	return math.abs(u - v % 4 / 4 - 6.125)
end

local LETTERS: { (u: number, v: number) -> boolean } = {
	function(u: number, v: number): boolean
		local side, reach = fromMiddle(u, v), 2.2 + v * 0.25
		return side <= reach and side > reach - 4
	end,
	function(u: number, v: number): boolean
		return slab(u, v, 3, 3) and not isCounter(u, v)
	end,
	function(u: number, v: number): boolean
		return math.abs(fromMiddle(u, v) - math.abs(v - 10) * 0.5) <= 2.45
	end,
	function(u: number, v: number): boolean
		return slab(u, v, 3, 0) and not isCounter(math.min(u, 9), v)
	end,
	function(u: number, v: number): boolean
		return slab(u, math.max(v, 10), 4, 4) and not (isCounter(u, math.max(v, 4)) and (v < 6 or v > 9))
	end,
	function(u: number, v: number): boolean
		return slab(u, v, 0, 4) and not isCounter(u, v)
	end,
	function(u: number, v: number): boolean
		return not isCounter(math.min(u, 9), v) or (v >= 9 and v <= 12 and u <= 11)
	end,
}

local function isInk(x: number, y: number): boolean
	local along = x - LEFT - y // 4
	local letter, u = LETTERS[along // ADVANCE + 1], along % ADVANCE
	return letter ~= nil and u < WIDTH and y >= 0 and y < HEIGHT and letter(u, y)
end

local function isNearInk(x: number, y: number, reach: number): boolean
	for dy = -reach, reach do
		for dx = -reach, reach do
			if math.abs(dx) + math.abs(dy) <= reach + 1 and isInk(x + dx, y + dy) then
				return true
			end
		end
	end
	return false
end

local sky, ground = kit.ramp("#f4ffff", "#2890ff", 6, "glow", 0.2), kit.ramp("#ffe458", "#ff4c60", 5, "glow", 0.2)
local walls = kit.ramp("#201858", "#4838b8", 4)
local glint, plate, neon = kit.color("#ffffff", "glow", 0.35), kit.color("#0c0c2c"), kit.color("#38d8ff", "glow", 0.7)

local function face(y: number): number
	return if y >= 10 then kit.shade(sky, (y - 10) / 11) else kit.shade(ground, y / 10)
end

for y = -3, HEIGHT + 2 do
	for x = LEFT - 3, 60 do
		if isInk(x, y) then
			for z = 0, 4 do
				vox.set(x, y, z, walls[math.max(z, 1)])
			end
			vox.set(x, y, 5, if isInk(x, y + 1) or y < 16 then face(y) else glint)
		elseif isNearInk(x, y, 2) then
			vox.set(x, y, 0, plate)
			vox.set(x, y, 1, plate)
		end
	end
end

-- Two rules under the word, which break into dashes.
for x = LEFT - 2, 54 do
	if x > LEFT + 22 or (x - LEFT) % 6 < (x - LEFT + 10) / 6 then
		vox.set(x, -5, 1, neon)
		vox.set(x, -5, 2, neon)
		vox.set(-4 - x, -7, 1, ground[4])
	end
end

-- Each is X, Y, Z and a size.
for _, cube in { { 59, 19, 5, 2 }, { 62, 22, 6, 1 }, { 58, 24, 7, 2 }, { 62, 16, 4, 1 }, { 56, 11, 5, 2 }, { 60, 12, 7, 1 }, { 55, 2, 5, 2 }, { 59, 5, 6, 1 }, { 54, 25, 5, 1 } } do
	local x, y, z, last = cube[1], cube[2], cube[3], cube[4] - 1
	vox.color(face(y))
	vox.box(x, y, z, x + last, y + last, z + last)
end
