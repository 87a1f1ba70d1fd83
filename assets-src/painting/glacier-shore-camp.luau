--!strict
-- Ice cliffs with the huts, domes and masts of a weather station among thin pines.

local kit = require("./lib/kit")
local shore = require("./lib/glacier-shore")

local wall, roof, steel = kit.color("#403858"), kit.color("#587498"), kit.color("#1c2840")
local window = kit.color("#a8b078", "glow", 0.3)

local function hut(x: number, y: number, z: number)
	kit.fill({ -4, -4, -3 }, { 4, 4, 8 }, function(i: number, j: number, k: number): number?
		local ridge = 8 - math.abs(i)
		if k == ridge then
			vox.set(x + i, y + j, z + k, if j % 4 == 0 then steel else roof)
		elseif k < ridge then
			local isWindow = k >= 2 and k <= 3 and (math.abs(i) == 4) ~= (math.abs(j) == 4) and (i + j) % 4 ~= 0
			vox.set(x + i, y + j, z + k, if isWindow then window else wall)
		end
		return nil
	end)
end

local function dome(x: number, y: number, z: number)
	kit.fill({ x - 5, y - 5, z - 3 }, { x + 5, y + 5, z + 11 }, function(i: number, j: number, k: number): number?
		if (i - x) ^ 2 + (j - y) ^ 2 + math.max(k - z - 1, 0) ^ 2 <= 27 then
			return if k == z + 2 and (i + j) % 3 == 0 then window elseif i == x or j == y then steel else roof
		end
		return if i == x and j == y then (if k == z + 11 then window else steel) else nil
	end)
end

shore.paint(2, 14, function(x: number, y: number, z: number, luck: number)
	if luck < 0.28 then
		hut(x, y, z)
	elseif luck < 0.42 then
		dome(x, y, z)
	else
		shore.pine(x, y, z, 3)
	end
end)
