--!strict
-- Rolling land in layers of grass, soil and stone, with lakes in its hollows.

local size = vox.slider("Size", 48, 8, 256)
local height = vox.slider("Height", 14, 1, 96)
local hills = vox.slider("Hill width", 22, 4, 128)
local roughness = vox.slider("Roughness", 0.3, 0, 1, 0.05)
local waterLevel = vox.slider("Water level", 5, 0, 96)
local seed = vox.slider("Seed", 1, 1, 999)
local grass = vox.pick("Grass", "#6cab45")
local soil = vox.pick("Soil", "#8a5f3c")
local stone = vox.pick("Stone", "#77737a")
local sand = vox.pick("Sand", "#e0cd92")
local water = vox.pick("Water", "#4a9fd8")

local SOIL_DEPTH = 3

local function groundHeight(x: number, y: number): number
	local broad = vox.noiseAt(x, y, 0, hills, seed)
	local fine = vox.noiseAt(x, y, 50, hills / 3.5, seed)
	local share = 0.5 + 0.5 * (broad + 0.4 * roughness * fine)
	return math.clamp(math.round(share * height), 0, height)
end

local function column(x: number, y: number, bottom: number, top: number, color: string)
	if top >= math.max(bottom, 0) then
		vox.color(color)
		vox.box(x, y, math.max(bottom, 0), x, y, top)
	end
end

vox.mode("add")
local first = -(size // 2)
for y = first, first + size - 1 do
	vox.progress((y - first) / size)
	for x = first, first + size - 1 do
		local top = groundHeight(x, y)
		local isShore = waterLevel > 0 and top <= waterLevel
		column(x, y, 0, top - SOIL_DEPTH - 1, stone)
		column(x, y, top - SOIL_DEPTH, top - 1, soil)
		column(x, y, top, top, if isShore then sand else grass)
		column(x, y, top + 1, waterLevel - 1, water)
	end
end
