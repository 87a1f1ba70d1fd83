--!strict
-- Icebergs, a shape to each frame. Their bottoms are flat, so that both halves stand when a borer cuts one in two.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local ice = kit.ramp("#1468c8", "#70d8f8", 5, "metal", 0.2)
local snow = kit.ramp("#78c8f0", "#f8feff", 5)
local waterline = kit.color("#40d8f0", "glow", 0.3)

local SLAB = 5
-- Each peak is its X, Y and height.
local PEAKS = {
	{ { -4, 0, 17 }, { 8, 0, 10 } },
	{ { 7, 2, 15 }, { -8, -2, 13 } },
	{ { 2, -2, 18 }, { -8, 2, 9 } },
}

glacier.frames(#PEAKS, function(frame: number)
	local slabAt = glacier.slabs(SLAB, 99, 2 + frame * 7)
	for x = -17, 17 do
		for y = -11, 11 do
			-- Each slab is one sheer column with a level top.
			local column, row = slabAt(x, y)
			local middleX, middleY = (column + 0.5) * SLAB, (row + 0.5) * SLAB
			local top = 0
			for _, peak in PEAKS[frame + 1] do
				top = math.max(top, peak[3] - math.sqrt((middleX - peak[1]) ^ 2 + (middleY - peak[2]) ^ 2) * 1.5)
			end
			top = math.floor(top + kit.hash(column, row, frame) * 4)
			if (middleX / 15) ^ 2 + (middleY / 9) ^ 2 < 1 then
				for z = -2, top do
					vox.set(x, y, z, if z >= top - 1 then kit.shade(snow, top / 12) elseif z == -2 then waterline else kit.shade(ice, (z + 2) / 12))
				end
			end
		end
	end
end)
glacier.origin(0, 0, 6)
