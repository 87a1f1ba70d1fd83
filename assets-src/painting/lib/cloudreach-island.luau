--!strict
-- Floating islands, and what stands on them. The grass is at Z = 0, and the camera sees the -Y side.

local kit = require("./kit")
local sky = require("./cloudreach")

local island = {}

local grass = { kit.color("#3f8446"), kit.color("#4f9a4c"), kit.color("#68ab54") }
local rock = { kit.color("#6e5640"), kit.color("#8c7c6a"), kit.color("#6f6a68"), kit.color("#7d7468"), kit.color("#545866") }
local leaves, pine = kit.ramp("#1f5c3c", "#4c9444", 3), kit.ramp("#17483c", "#2c7450", 3)
local wood, plaster = kit.color("#57402c"), kit.color("#c4bca4")
local water, foam = kit.ramp("#3c94c0", "#78c4dc", 3), kit.color("#bcdce8")

--- Turf on layers of rock that narrow to crags. Steps of two cells keep the triangles few.
function island.ground(width: number, length: number, seed: number)
	local deepest = math.min(width, length) * 1.5
	for y = -length - 4, length + 4, 2 do
		for x = -width - 4, width + 4, 2 do
			local inland = 1 - math.sqrt((x / width) ^ 2 + (y / length) ^ 2) + (kit.noise(x / 9, y / 9, seed) - 0.5) * 0.4
			if inland > 0 then
				local bottom = -3 - 3 * math.floor(deepest * inland ^ 0.8 * (0.6 + 0.7 * kit.noise(x / 4, y / 4, seed + 5)) / 3)
				local turf = if inland < 0.12 then grass[1] elseif kit.noise(x / 8, y / 8, seed + 9) > 0.55 then grass[3] else grass[2]
				kit.fill({ x, y, bottom }, { x + 1, y + 1, 0 }, function(_: number, _: number, z: number): number?
					return if z == 0 then turf else rock[math.min((2 - z) // 3, #rock)]
				end)
			end
		end
	end
end

--- A grassy step of rock.
function island.hill(x: number, y: number, radius: number, height: number)
	kit.fill({ x - radius, y - radius, 1 }, { x + radius, y + radius, height }, function(i: number, j: number, z: number): number?
		local isInside = ((i - x) // 2 + 0.5) ^ 2 + ((j - y) // 2 + 0.5) ^ 2 * 1.5 <= (radius / 2) ^ 2
		return if not isInside then nil elseif z == height then grass[3] else rock[2 + z // 3 % 2]
	end)
end

--- A round tree at each `{x, y, z?}`.
function island.trees(places: { { number } })
	for _, place in places do
		local x, y, z = place[1], place[2], place[3] or 0
		sky.block({ x, y, z + 1 }, { x, y, z + 2 }, wood)
		sky.block({ x - 2, y - 2, z + 3 }, { x + 2, y + 2, z + 4 }, leaves[1])
		sky.block({ x - 2, y - 1, z + 5 }, { x + 2, y + 2, z + 5 }, leaves[2])
		sky.block({ x - 1, y - 1, z + 6 }, { x + 1, y + 1, z + 6 }, leaves[3])
	end
end

--- A pine at each `{x, y, z?}`.
function island.pines(places: { { number } })
	for _, place in places do
		local x, y, z = place[1], place[2], place[3] or 0
		sky.block({ x, y, z + 1 }, { x, y, z + 1 }, wood)
		for tier = 0, 2 do
			sky.block({ x - 2 + tier, y - 2 + tier, z + 2 + tier * 2 }, { x + 2 - tier, y + 2 - tier, z + 3 + tier * 2 }, pine[tier + 1])
		end
	end
end

--- A cottage whose ridge runs along X.
function island.house(x: number, y: number, roof: string)
	local tiles = kit.color(roof)
	sky.block({ x - 3, y - 2, 1 }, { x + 3, y + 2, 3 }, plaster)
	sky.block({ x, y - 2, 1 }, { x, y - 2, 2 }, wood)
	for step = 0, 2 do
		sky.block({ x - 4, y - 2 + step, 4 + step }, { x + 4, y + 2 - step, 4 + step }, tiles)
	end
	sky.block({ x + 2, y + 1, 5 }, { x + 2, y + 1, 7 }, rock[3])
end

--- A field of crops in two colours of stripe.
function island.field(low: { number }, high: { number }, light: string, dark: string)
	local rows = { kit.color(light), kit.color(dark) }
	kit.fill({ low[1], low[2], 0 }, { high[1], high[2], 0 }, function(x: number, y: number): number?
		return if vox.get(x, y, 0) ~= 0 then rows[x // 2 % 2 + 1] else nil
	end)
end

--- A round tower with a pointed cap, banded in `band` if there is one.
function island.tower(x: number, y: number, height: number, cap: string, band: string?)
	local tiles, stripe = kit.color(cap), if band then kit.color(band) else plaster
	kit.fill({ x - 4, y - 4, 1 }, { x + 4, y + 4, height + 4 }, function(i: number, j: number, z: number): number?
		local radius = if z > height then 4.8 - (z - height) else 3.6 - z // (height // 2 + 1)
		if (i - x) ^ 2 + (j - y) ^ 2 > radius ^ 2 then
			return nil
		end
		return if z > height then tiles elseif z // 3 % 2 == 1 then stripe else plaster
	end)
end

--- A pond whose stream runs to the near edge and falls off it. This adds the frames, so it comes last.
function island.falls(x: number, y: number, radius: number, drop: number)
	local edge = y
	while vox.get(x, edge, 0) ~= 0 or vox.get(x - 2, edge, 0) ~= 0 or vox.get(x + 2, edge, 0) ~= 0 do
		edge -= 1
	end
	sky.blob({ x, y, 0 }, { radius, radius * 0.7, 0.5 }, function(i: number, j: number): number?
		return if i * i + j * j * 2 > (radius - 1.5) ^ 2 then water[2] else water[1]
	end)
	sky.block({ x - 2, edge + 1, 0 }, { x + 2, y, 0 }, water[1])
	vox.addPart("falls")
	sky.animate(4, function(_: number, frame: number)
		for column = -2, 2 do
			local offset = math.floor(kit.hash(column, x, 3) * 8)
			for z = -drop + offset + math.abs(column) * 3, 0 do
				local streak = (z + frame * 2 + offset) % 8
				vox.set(x + column, edge, z, if z == 0 or streak < 2 then foam elseif streak < 5 then water[3] else water[2])
			end
		end
	end)
	vox.clip("flow", 0, 3, 10)
	vox.attach("spray", x + 0.5, edge, 6 - drop)
end

return island
