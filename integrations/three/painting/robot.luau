--!strict
-- A robot that waves. It faces −Y, as most characters from MagicaVoxel do.

local function swatch(index: number, rgb: string): number
	vox.palette(index, rgb)
	return index
end

local steel = swatch(1, "#a8b4c4")
local paint = swatch(2, "#e8702a")
local rubber = swatch(3, "#2a2e3a")
local visor = swatch(4, "#60c8ff")
local eye = swatch(5, "#fff04a")
vox.material(steel, "metal", 0.6)
vox.material(steel, "roughness", 0.4)
vox.material(visor, "glass", 0.6)
vox.material(eye, "glow", 1)

local function box(color: number, from: { number }, to: { number })
	vox.color(color)
	vox.box(from, to)
end

vox.rename("body")
box(paint, { -3, -2, 5 }, { 2, 1, 10 })
box(steel, { -1, -3, 7 }, { 0, -3, 8 })
box(steel, { -5, -1, 5 }, { -4, 0, 10 })
for _, x in { -3, 1 } do
	box(steel, { x, -1, 1 }, { x + 1, 0, 4 })
	box(rubber, { x, -3, 0 }, { x + 1, 1, 0 })
end

vox.addPart("head")
-- A box fills only empty cells, so the details come first.
for _, x in { -2, 1 } do
	box(eye, { x, -2, 13 }, { x, -2, 13 })
end
box(rubber, { -2, -2, 12 }, { 1, -2, 14 })
box(visor, { -2, -3, 12 }, { 1, -3, 14 })
box(steel, { -3, -2, 11 }, { 2, 2, 15 })
box(rubber, { 0, 0, 16 }, { 0, 0, 18 })
box(eye, { 0, 0, 19 }, { 0, 0, 19 })
vox.attach("antenna", 0.5, 0.5, 20)

vox.addPart("arm")
box(steel, { 3, -1, 5 }, { 4, 0, 10 })
vox.pivot(4, 0, 10)
vox.addFrame()
vox.rotatePart("y", 3)
vox.addFrame()
vox.rotatePart("y", 3)
vox.addFrame()
vox.rotatePart("y", 1)
vox.clip("wave", 0, 3, 4)
