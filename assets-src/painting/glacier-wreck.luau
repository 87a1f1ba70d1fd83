--!strict
-- A freighter with a broken back, frozen into its floe. One lamp still burns on the bridge.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local hull = kit.ramp("#201c30", "#483848", 3)
local deck, snow, floe = kit.color("#202840"), kit.color("#486488"), kit.color("#203c60")
local cargo = { kit.color("#204850"), kit.color("#40344c"), kit.color("#2c3c68") }
local lamp = kit.color("#70b8a0", "glow", 0.3)
local slabAt = glacier.slabs(8, 99, 40)

kit.fill({ -20, -42, 0 }, { 20, 42, 0 }, function(x: number, y: number): number?
	local column, row, crack = slabAt(x, y)
	return if ((column + 0.5) / 2.1) ^ 2 + ((row + 0.5) / 4.8) ^ 2 < 1 and crack > 0.9 then floe else nil
end)
kit.fill({ -9, -32, 1 }, { 9, 36, 20 }, function(x: number, y: number, z: number): number?
	local aside = math.abs(x)
	local beam = 8.5 - (math.max(y - 16, 0) / 20) ^ 2 * 8.5 - (math.max(-y - 26, 0) / 3) ^ 2
	local sheer = 4 + math.abs(y - 2) // 9
	if aside > beam then
		return nil
	elseif math.abs(y - 2 + x // 3) < 4 then
		return if y % 3 == 0 and z <= 4 and (aside >= 7 or z == 1) then hull[3] else nil
	elseif z <= sheer + (if aside > beam - 1 then 1 else 0) then
		return if z > sheer then snow elseif z == sheer and aside <= beam - 1 then deck else kit.shade(hull, z / 7)
	elseif y >= -27 and y <= -19 and aside <= 6 - (z - 6) // 4 and z <= 14 then
		return if z == 14 then snow elseif z == 12 and x % 2 == 0 then lamp else hull[3]
	elseif x * x + (y + 24) ^ 2 <= 5 and z <= 18 then
		return if z == 17 then snow else hull[1]
	elseif y == 27 and (x == 0 or z == 16 and aside <= 4) then
		return snow
	elseif y > -17 and y < 22 and y % 8 ~= 0 and aside <= 5 and x % 4 ~= 2 then
		local luck = kit.hash((x + 6) // 4, y // 8, 9)
		return if z <= sheer + luck * 5 - 1 then (if luck > 0.75 then snow else kit.shade(cargo, luck * 7 % 1)) else nil
	end
	return nil
end)
glacier.origin(0, 0, 0)
