--!strict
-- A splitter is a clump of one-eyed puffs, so that a player can count what is inside.

local kit = require("./kit")
local sky = require("./cloudreach")

--- Paints a puff at each `{x, y}`, with a glowing seam wherever two of them meet.
return function(puffs: { { number } })
	local skin = kit.ramp("#4c8a14", "#e4f848", 5)
	local thorn, tip = kit.color("#5a2a9c"), kit.color("#c9a0ff")
	local white, pupil, brow = kit.color("#ffffff", "glow", 0.2), kit.color("#1c1038"), kit.color("#2c1860")
	local seam = kit.color("#b8ffe8", "glow", 0.8)

	vox.rename("body")
	sky.animate(4, function(phase: number)
		for index, puff in puffs do
			local x, y = puff[1], puff[2]
			local radius = 4.6 + 0.4 * math.sin(phase + index * math.pi / 2)
			vox.color(thorn)
			for spoke = 0, 7 do
				local i, j = math.sin(spoke * math.pi / 4), math.cos(spoke * math.pi / 4)
				if i * x + j * y >= -0.1 then
					local point = { x + math.round(i * (radius + 2)), y + math.round(j * (radius + 2)), 1 }
					vox.line(x, y, 1, point)
					vox.set(point, tip)
				end
			end
			sky.blob({ x, y, 0 }, { radius, radius, 4.4 }, function(i: number, j: number, k: number): number?
				if (x ~= 0 and x + i == 0) or (y ~= 0 and y + j == 0) then
					return seam
				elseif k > 0 and math.abs(i) <= 2 and j == -(math.abs(i) // 2) then
					return brow
				elseif k > 0 and math.abs(i) <= 2 and j >= 0 and j <= 3 and math.abs(i) + math.abs(j - 1.5) < 3 then
					return if i == 0 and (j == 1 or j == 2) then pupil else white
				end
				return kit.shade(skin, (k + 1.5) / 5.5)
			end)
		end
	end)
	vox.clip("pulse", 0, 3, 7)
	sky.centre()
end
