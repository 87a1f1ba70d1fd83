--!strict
-- A tea garden with a pond, lanterns and a gilded roof: something of every material, to try the renderer on.

local SIDE = 38
local used = 0

--- A run of palette entries. Returns the first.
local function swatches(colors: { string }): number
	for _, color in colors do
		used += 1
		vox.palette(used, color)
	end
	return used - #colors + 1
end

local GRASS = swatches({ "#6fa648", "#7cb24e", "#8cbc56" })
local EARTH = swatches({ "#6b4a36", "#7c5840", "#8a6648" })
local STONE = swatches({ "#8d8f98", "#a3a3a8", "#b9b6b4" })
local BLOSSOM = swatches({ "#f08fb0", "#f7b0c8", "#fdd5e0" })
local PINE = swatches({ "#2d6b4a", "#3a7d50", "#4c9058" })
local TILE = swatches({ "#2f6470", "#3a7682" })
local SAND = swatches({ "#f4ecd0" })
local WOOD = swatches({ "#b98450" })
local BARK = swatches({ "#54382c" })
local RED = swatches({ "#d23c2a" })
local PLASTER = swatches({ "#f2e8d4" })
local KOI = swatches({ "#ff7a22" })
local WATER = swatches({ "#9ceaff" })
local GOLD = swatches({ "#ffc84a" })
local PAPER = swatches({ "#ffb84a" })
local FLAME = swatches({ "#ffa832" })
vox.material(WATER, "glass", 0.88)
vox.material(WATER, "roughness", 0.1)
vox.material(GOLD, "metal", 1)
vox.material(GOLD, "roughness", 0.4)
vox.material(TILE + 1, "roughness", 0.45)
vox.material(PAPER, "glow", 0.35)
vox.material(FLAME, "glow", 1)

--- It replaces what is there.
local function box(color: number, from: { number }, to: { number })
	vox.color(color)
	vox.mode("paint")
	vox.box(from, to)
	vox.mode("add")
	vox.box(from, to)
end

--- One of three entries, in patches.
local function mottled(first: number, x: number, y: number, z: number, size: number): number
	return first + math.clamp(math.round(1 + 1.8 * vox.noiseAt(x, y, z, size, first)), 0, 2)
end

--- Below 1 within the pond.
local function fromPond(x: number, y: number): number
	local distance = math.sqrt(((x - 8) / 27) ^ 2 + ((y + 15) / 17) ^ 2)
	return distance + 0.16 * vox.noiseAt(x, y, 0, 13, 4)
end

local function ground()
	for x = -SIDE, SIDE do
		for y = -SIDE, SIDE do
			local shore = fromPond(x, y)
			local top = if shore < 1 then math.max(-5, math.floor((shore - 1) * 14) - 1) else 0
			local hill = math.floor(7 - math.sqrt((x + 30) ^ 2 + (y - 28) ^ 2) / 4)
			top += math.max(hill, 0)
			for z = -9, top - 1 do
				vox.set(x, y, z, mottled(if z < -6 then STONE else EARTH, x, y, z * 3, 9))
			end
			vox.set(x, y, top, if shore < 1.08 then SAND else mottled(GRASS, x, y, 0, 7))
			if top < -1 then
				box(WATER, { x, y, top + 1 }, { x, y, -1 })
			end
		end
	end
end

local function crown(first: number, x: number, y: number, z: number, radius: number, height: number)
	for dx = -radius, radius do
		for dy = -radius, radius do
			for dz = -height, height do
				local distance = (dx * dx + dy * dy) / radius ^ 2 + (dz / height) ^ 2
				if distance + 0.45 * vox.noiseAt(x + dx, y + dy, z + dz, 3, 2) < 0.85 then
					vox.set(x + dx, y + dy, z + dz, mottled(first, x + dx, y + dy, z + dz, 3))
				end
			end
		end
	end
end

--- Each bough is the way from the fork to the middle of its leaves.
local function tree(leaves: number, x: number, y: number, fork: number, radius: number, boughs: { { number } })
	vox.color(BARK)
	vox.line(x, y, 0, x + 1, y, fork, 3)
	for _, bough in boughs do
		vox.color(BARK)
		vox.line(x + 1, y, fork, x + bough[1], y + bough[2], fork + bough[3], 2)
		crown(leaves, x + bough[1], y + bough[2], fork + bough[3] + 1, radius, radius // 2 + 1)
	end
end

local function storey(x: number, y: number, z: number, half: number)
	box(PLASTER, { x - half, y - half, z }, { x + half, y + half, z + 9 })
	for step = -half + 2, half - 3, 3 do
		box(PAPER, { x + step, y - half, z + 2 }, { x + step + 1, y + half, z + 6 })
		box(PAPER, { x - half, y + step, z + 2 }, { x + half, y + step + 1, z + 6 })
	end
	for level = 0, 4 do
		local eaves = half + 5 - level * 2
		box(TILE + level % 2, { x - eaves, y - eaves, z + 10 + level }, { x + eaves, y + eaves, z + 10 + level })
	end
	for _, corner in { { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } } do
		local function at(reach: number, height: number): { number }
			return { x + corner[1] * reach, y + corner[2] * reach, z + height }
		end
		box(RED, at(half, 0), at(half + 1, 9))
		box(GOLD, at(half + 5, 11), at(half + 6, 11))
		box(GOLD, at(half + 6, 12), at(half + 6, 12))
		box(FLAME, at(half + 5, 7), at(half + 5, 8))
		box(BARK, at(half + 5, 9), at(half + 5, 9))
	end
end

local function pagoda(x: number, y: number)
	box(STONE + 1, { x - 13, y - 13, 1 }, { x + 13, y + 13, 1 })
	box(WOOD, { x - 12, y - 12, 2 }, { x + 12, y + 12, 2 })
	storey(x, y, 3, 9)
	storey(x, y, 16, 6)
	box(GOLD, { x, y, 31 }, { x, y, 40 })
	vox.sphere(x, y, 33, 2)
	vox.sphere(x, y, 37, 1)
end

local function bridge(x: number)
	for y = -34, 4 do
		local z = 1 + math.round(6 * math.sin((y + 34) / 38 * math.pi))
		box(WOOD, { x - 3, y, z - 1 }, { x + 3, y, z })
		for _, side in { x - 4, x + 4 } do
			box(RED, { side, y, z - 1 }, { side, y, z })
			box(RED, { side, y, z + 3 }, { side, y, z + 3 })
			if (y + 33) % 6 == 0 then
				box(RED, { side, y, z }, { side, y, z + 4 })
				vox.set(side, y, z + 5, GOLD)
			end
		end
	end
end

local function lantern(x: number, y: number)
	box(STONE, { x - 1, y - 1, 0 }, { x + 1, y + 1, 1 })
	box(STONE + 1, { x, y, 2 }, { x, y, 4 })
	box(FLAME, { x - 1, y - 1, 5 }, { x + 1, y + 1, 6 })
	box(STONE + 1, { x - 2, y - 2, 7 }, { x + 2, y + 2, 7 })
	box(STONE + 2, { x - 1, y - 1, 8 }, { x + 1, y + 1, 8 })
end

vox.rename("garden")
ground()
pagoda(14, 21)
bridge(-4)
tree(BLOSSOM, -25, 20, 16, 9, { { -5, 5, 9 }, { 7, -2, 7 }, { -4, -9, 4 }, { 3, 4, 15 } })
tree(PINE, -30, -22, 7, 5, { { -2, 3, 4 }, { 3, -3, 2 }, { 0, 0, 9 } })
for _, place in { { 33, -32 }, { -14, -33 }, { -13, 5 }, { 34, 2 } } do
	lantern(place[1], place[2])
end
for _, place in { { 12, -20 }, { 20, -13 }, { 17, -24 }, { 8, -9 } } do
	box(KOI, { place[1], place[2], -3 }, { place[1] + 3, place[2], -3 })
	box(PLASTER, { place[1] + 1, place[2], -3 }, { place[1] + 1, place[2], -3 })
end
for _, place in { { 24, -21 }, { 27, -15 }, { 21, -6 } } do
	box(PINE + 2, { place[1], place[2], 0 }, { place[1] + 2, place[2] + 2, 0 })
	vox.set(place[1] + 1, place[2] + 1, 1, BLOSSOM + 1)
end
for _, place in { { 34, 14, 3 }, { 33, 30, 4 }, { -22, -6, 3 }, { 20, -35, 2 } } do
	crown(PINE, place[1], place[2], 2, place[3], place[3])
end
