--!strict
-- A hazard-yellow mining engine: a fluted drill, a glass cab and two toothed tracks.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local yellow = kit.ramp("#a06808", "#ffe040", 4)
local steel = kit.ramp("#505878", "#f0f4ff", 4, "metal", 0.8)
local soot = kit.color("#20202c")
local lamp, furnace = kit.color("#80ffe0", "glow", 0.8), kit.color("#fff0a0", "glow", 0.9)

glacier.frames(3, function(frame: number)
	kit.fill({ -7, -9, -5 }, { 7, 13, 6 }, function(x: number, y: number, z: number): number?
		local aside, out = math.abs(x), math.sqrt(x * x + z * z)
		if y >= 2 then
			local flute = (math.atan2(z, x) / math.pi + y / 5 + frame / 3) % 1
			if out > (13.6 - y) * 0.42 + (if flute < 0.5 then 0.5 else -0.2) then
				return nil
			end
			return if y >= 12 then furnace elseif flute < 0.5 then steel[4] elseif flute < 0.75 then steel[2] else steel[1]
		elseif y == 1 then
			return if out < 3.5 then furnace else nil
		elseif aside <= 2 and y >= -4 and y <= -2 and z >= 4 and z <= 5 then
			return if y == -2 or z == 5 and y == -3 and aside <= 1 then lamp else soot
		elseif y >= -7 and out <= 4.7 then
			return if y >= -1 and (x + y + 20) // 2 % 2 == 0 or y == -6 then soot else kit.shade(yellow, (z + 1) / 5)
		elseif y < -7 and aside >= 1 and aside <= 3 and z >= 0 and z <= 2 then
			return if y == -9 then furnace else steel[1]
		elseif aside >= 5 and y >= -8 and y <= -1 and math.abs(z) <= 1 then
			return if aside == 5 then yellow[2] elseif (y + frame) % 3 == 0 then steel[3] elseif z < 1 then steel[1] else nil
		end
		return nil
	end)
end)
vox.clip("march", 0, 2, 7)
glacier.origin(0, 0, 0)
