--!strict
-- The Rime Serpent's head: a plated skull, mandibles that open on a glowing throat, and two antlers of crystal.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local at = vector.create
local scales, rime = glacier.scales(), glacier.rime()
local bone = kit.ramp("#90a0d0", "#f8fcff", 4)
local seam = kit.color("#140c38")
local eye, throat = kit.color("#ffe850", "glow", 0.9), kit.color("#70ffe0", "glow", 0.8)

local FRAMES = 3

local function halfWidth(y: number): number
	return if y < -6 then 17 - (y + 6) ^ 2 / 36 elseif y < 12 then 17 - (y + 6) * 0.5 elseif y < 25 then 8 - (y - 12) * 0.12 else 31.4 - y
end

local function skull(x: number, y: number, z: number): number?
	local aside, width = math.abs(x), halfWidth(y)
	local brow = y + 2 + (aside - 14) * -0.2 + (aside - 9) * 0.9
	local isBrow = aside >= 4 and brow > -3 and brow <= 1
	local plate = (y + aside * 0.8) % 7
	local top = (10 - math.max(y, 0) * 0.17) * math.sqrt(math.max(1 - (aside / (width + 0.5)) ^ 2, 0))
		+ (if isBrow then 2 elseif plate < 1 then -1 else 0)
	if aside > width or z > top then
		return nil
	elseif isBrow then
		return kit.shade(bone, (brow + 4) / 5)
	elseif aside >= 5 and aside <= 12 and brow > 1 and brow <= 6.5 - math.abs(aside - 8) * 0.5 then
		return if aside == 8 then seam else eye
	elseif y >= 23 and y <= 25 and aside >= 2 and aside <= 3 then
		return throat
	elseif plate < 1 or aside >= 4 and brow > 1 and brow < 7.5 then
		return seam
	elseif aside <= 2 + math.max(-y, 0) * 0.2 or y > 25 then
		return kit.shade(bone, plate / 6)
	end
	return kit.shade(scales, z / 16 + plate / 12)
end

vox.rename("skull")
glacier.frames(FRAMES, function(frame: number)
	kit.fill({ -17, -22, -2 }, { 17, 29, 12 }, skull)
	glacier.crystal(at(0, -6, 8), at(0, -22, 14), 3, rime)
	glacier.crystals(at(7, -13, 6), at(13, -29, 10), 2.6, rime)
	local gape = ({ 0, 1.5, 7 })[frame + 1]
	local elbow = at(14 + gape * 0.8, 17, 0)
	glacier.crystals(at(13, 2, 0), elbow + at(0, 5, 0), 2.6, bone)
	glacier.crystals(elbow, at(7 + gape * 1.6, 34, 0), 2, bone)
	for tooth = 0, 2 do
		local root = at(13 + gape * (0.5 + tooth * 0.2), 13 + tooth * 4, 0)
		glacier.crystals(root, root + at(-5, 3, 0), 0.5, { throat })
	end
end)

for _, horn in { { name = "horn-left", side = -1 }, { name = "horn-right", side = 1 } } do
	local flip = at(horn.side, 1, 1)
	vox.addPart(horn.name)
	glacier.frames(FRAMES, function()
		glacier.crystal(at(14, -9, 3) * flip, at(41, -3, 6) * flip, 4.2, rime)
		glacier.crystal(at(21, -9, 4) * flip, at(31, -29, 9) * flip, 2.8, rime)
		glacier.crystal(at(28, -7, 4) * flip, at(41, -20, 8) * flip, 2.2, rime)
		glacier.crystal(at(31, -5, 4) * flip, at(38, 12, 4) * flip, 2, rime)
	end)
	vox.attach(`gem-{string.sub(horn.name, 6)}`, at(26, -2, 5) * flip)
end
vox.clip("swim", 0, 1, 4)
vox.clip("gape", 2, 2)
-- Low, so that the head rides above its own coils.
glacier.origin(0, 0, -4)
