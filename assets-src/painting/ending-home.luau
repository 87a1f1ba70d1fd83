--!strict
-- The home port: towers with lit windows on an island, and a runway that reaches out to sea.

local ending = require("./lib/ending")
local kit = require("./lib/kit")

local walls = kit.ramp("#38346c", "#8078b8", 4)
local lamp, neon = kit.color("#ffd880", "glow", 0.7), kit.color("#60e8ff", "glow", 0.8)
local roof, deck = kit.color("#d8a8c0"), kit.color("#303058")

ending.island({ 112, 40 }, function(x: number, y: number, inland: number): number
	return math.clamp((math.abs(x) - 48) / 14, 0, 1) * inland * (24 + 50 * kit.noise(x / 11, y / 11, 2))
end)

local function tower(x: number, y: number, half: number, base: number, top: number)
	vox.color(kit.shade(walls, kit.hash(x, y, 1)))
	vox.box(x - half, y - half, base, x + half, y + half, top)
	vox.color(roof)
	vox.box(x - half, y - half, top, x + half, y + half, top)
	kit.fill({ x - half + 1, y - half, base + 1 }, { x + half - 1, y - half, top - 2 }, function(u: number, v: number, z: number): number?
		return if (u - x + half) % 2 == 1 and z % 2 == 0 and kit.hash(u, v, z) > 0.35 then lamp else nil
	end)
end

for row = 0, 2 do
	for column = -6, 6 do
		local x, y = column * 9 + row % 2 * 4, row * 11 - 12
		local top = 5 + math.floor((7 + row * 9) * (1.1 - math.abs(x) / 64) * (0.5 + kit.hash(column, row, 0)))
		if math.abs(x) > 8 then
			tower(x, y, if kit.hash(column, row, 2) > 0.4 then 3 else 2, 1, top)
			if top > 16 then
				tower(x, y, 1, top, top + 4)
				vox.set(x, y, top + 5, neon)
			end
		end
	end
end

for tier, top in { 18, 32, 42 } do
	local half = 8 - 2 * tier
	tower(0, 4, half, 1, top)
	vox.color(neon)
	vox.box(-half, 4 - half, top - 1, half, 4 + half, top - 1)
end
vox.box(0, 4, 43, 0, 4, 52)

vox.color(deck)
vox.box(-6, -90, 0, 6, -3, 2)
for y = -90, -6, 6 do
	vox.set(-6, y, 3, neon)
	vox.set(6, y, 3, neon)
	vox.color(lamp)
	vox.box(0, y, 2, 0, y + 2, 2)
end
ending.anchor()
