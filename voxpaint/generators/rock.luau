--!strict
-- A boulder: an ellipsoid with flat faces knocked off it, and moss on top.

local width = vox.slider("Width", 14, 3, 96)
local height = vox.slider("Height", 9, 2, 96)
local facets = vox.slider("Facets", 14, 0, 40)
local moss = vox.slider("Moss", 0.3, 0, 1, 0.05)
local seed = vox.slider("Seed", 1, 1, 999)
local light = vox.pick("Light stone", "#9a98a0")
local dark = vox.pick("Dark stone", "#7b7985")
local green = vox.pick("Moss colour", "#6f9a4a")

type Cut = { normal: vector, distance: number }

local cuts: { Cut } = {}
math.randomseed(seed)
for _ = 1, facets do
	local direction = vector.create(math.random() - 0.5, math.random() - 0.5, 0.6 * math.random() + 0.01)
	table.insert(cuts, { normal = vector.normalize(direction), distance = 0.65 + 0.25 * math.random() })
end

-- A quarter of it lies below the ground.
local function isInside(x: number, y: number, z: number): boolean
	local point = vector.create((x + 0.5) / (width / 2), (y + 0.5) / (width / 2), (z + 0.5) / height * 1.3 - 0.4)
	for _, cut in cuts do
		if vector.dot(point, cut.normal) > cut.distance then
			return false
		end
	end
	return vector.magnitude(point) <= 1
end

local function colorAt(x: number, y: number, z: number): string
	local isMossy = 0.5 + 0.5 * vox.noiseAt(x, y, z, 4, seed + 1) < moss
	if isMossy and not isInside(x, y, z + 1) then
		return green
	end
	return if vox.noiseAt(x, y, 3 * z, 6, seed) + z / height > 0.4 then light else dark
end

local reach = math.ceil(width / 2)
for z = 0, height do
	vox.progress(z / height)
	for y = -reach, reach do
		for x = -reach, reach do
			if isInside(x, y, z) then
				vox.set(x, y, z, colorAt(x, y, z))
			end
		end
	end
end
