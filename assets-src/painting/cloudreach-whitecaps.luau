--!strict
-- Wavelets that grow and break, to lie on half a tile of sea.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local swell, foam = kit.color("#28acc0"), kit.color("#68ccd8")

vox.rename("whitecaps")
sky.animate(4, function(_: number, frame: number)
	for wave = 1, 70 do
		local x, y = math.floor(kit.hash(wave, 1, 0) * 240) - 120, math.floor(kit.hash(wave, 2, 0) * 240) - 120
		local age = (wave + frame) % 4
		if age > 0 then
			sky.block({ x - age, y - age // 2, 0 }, { x + age, y - age // 2, 0 }, if age == 2 then foam else swell)
		end
	end
end)
vox.clip("swell", 0, 3, 2.5)
sky.centre()
