--!strict
-- A bolt that reaches forward from the origin. Frame 0 is the dashed line that warns of it.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local LENGTH = 200
local core, fringe = kit.color("#ffffff", "glow", 1), kit.color("#b8a0ff", "glow", 0.8)

vox.rename("bolt")
sky.animate(4, function(_: number, frame: number)
	local x = 0
	for y = 0, LENGTH, 8 do
		if frame == 0 then
			sky.block({ 0, y, 0 }, { 0, y + 4, 0 }, core)
		else
			local bend = math.round((kit.hash(y, frame, 1) - 0.5) * 8)
			vox.color(core)
			vox.line(x, y, 0, bend, y + 8, 0, 2, "cube")
			if kit.hash(y, frame, 2) > 0.6 then
				vox.color(fringe)
				vox.line(x, y, 0, x + math.sign(x - bend) * 5, y + 7, 0)
			end
			x = bend
		end
	end
end)
vox.clip("aim", 0, 0, 1)
vox.clip("strike", 1, 3, 20)
sky.centre()
