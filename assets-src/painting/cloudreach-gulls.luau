--!strict
-- A skein of gulls.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local feather, tip = kit.color("#c8d8e0"), kit.color("#56687c")

vox.rename("gulls")
sky.animate(4, function(phase: number)
	for bird = -3, 3 do
		local x, y = bird * 9, -math.abs(bird) * 8
		sky.block({ x, y - 2, 0 }, { x, y + 1, 0 }, feather)
		for reach = -4, 4 do
			local out = math.abs(reach)
			vox.set(x + reach, y - out // 3, math.round(out * 0.6 * math.sin(phase + bird)), if out == 4 then tip else feather)
		end
	end
end)
vox.clip("fly", 0, 3, 6)
sky.centre()
