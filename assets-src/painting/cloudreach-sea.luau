--!strict
-- A tile of open sea with reefs and whitecaps. It repeats along Y.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local HALF_WIDTH, LENGTH = 125, 120
local deeps = kit.ramp("#07566e", "#0e7c8c", 5)
local lagoon, shallows, sand, palm = kit.color("#16909a"), kit.color("#2ca4a0"), kit.color("#98a888"), kit.color("#3c8860")
local crest = kit.color("#3ca0b0")

vox.rename("water")
kit.fill({ -HALF_WIDTH, 0, 0 }, { HALF_WIDTH, LENGTH - 1, 0 }, function(x: number, y: number): number?
	-- Reefs keep away from the middle, where the fight is.
	local height = 0.7 * kit.noise(x / 26, y / 20, 7, LENGTH // 20) + 0.3 * kit.noise(x / 9, y / 6, 3, LENGTH // 6)
	height -= 0.16 * math.max(1 - math.abs(x) / 45, 0)
	if height < 0.64 then
		return kit.shade(deeps, (height - 0.1) / 0.54)
	end
	return if height < 0.7 then lagoon elseif height < 0.76 then shallows elseif height < 0.79 then sand else palm
end)

vox.addPart("whitecaps")
sky.animate(4, function(_: number, frame: number)
	for wave = 1, 240 do
		local x, y = math.floor((kit.hash(wave, 1, 0) * 2 - 1) * (HALF_WIDTH - 3)), math.floor(kit.hash(wave, 2, 0) * LENGTH)
		local width = ({ 1, 2, 3, 0 })[(wave + frame) % 4 + 1]
		if width > 0 then
			sky.block({ x - width // 2, y, 1 }, { x + (width - 1) // 2, y, 1 }, crest)
		end
	end
end)
vox.clip("swell", 0, 3, 2.5)
