--!strict
-- Icebergs, a shape to each frame. Their bottoms are flat, so that both halves stand when a borer cuts one in two.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local ice = kit.ramp("#1470c8", "#90e4f8", 5, "metal", 0.2)
local snow = kit.ramp("#b0dcf4", "#f4fcff", 3)
local waterline = kit.color("#40d8f0", "glow", 0.3)

-- Each peak is its X, Y and height.
local PEAKS = {
	{ { -4, 1, 13 }, { 6, -1, 8 }, { -10, -2, 5 } },
	{ { 7, 1, 11 }, { -7, 0, 10 }, { 0, -3, 4 } },
	{ { 1, 2, 14 }, { -7, -2, 7 }, { 9, 0, 6 } },
}

glacier.frames(#PEAKS, function(frame: number)
	local slabAt = glacier.slabs(4, 99, frame * 7)
	for x = -15, 15 do
		for y = -9, 9 do
			local column, row = slabAt(x, y)
			local rough = kit.hash(column, row, frame)
			local top = -1
			for _, peak in PEAKS[frame + 1] do
				local dx, dy = math.abs(x - peak[1]), math.abs(y - peak[2]) * 1.2
				top = math.max(top, (peak[3] + 1 - math.max(dx, dy, (dx + dy) * 0.75) * 1.35 + rough * 2) // 2 * 2)
			end
			if (x / 14.5) ^ 2 + (y / 8.5) ^ 2 < 0.7 + rough * 0.35 then
				top = math.max(top, if rough > 0.5 then 2 else 0)
				for z = -3, top do
					vox.set(x, y, z, if z == top then kit.shade(snow, top / 8) elseif z == -3 then waterline else kit.shade(ice, (z + 3) / 10))
				end
			end
		end
	end
end)
glacier.origin(0, 0, 1)
