--!strict
-- The Forgemaster's furnace: a horned helm over an open hearth, with a boiler, bellows and shoulders.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

local iron, steel, brass, patina, heat = forge.iron, forge.steel, forge.brass, forge.patina, forge.heat

local function furnace()
	forge.plate(iron, { 0, -22, 0 }, { 22, 8, 8 }, 7)
	-- The jaws stand either side of the hearth, which is left open for shots to reach the core.
	forge.plate(iron, { 10, 0, 0 }, { 21, 19, 7 }, 3)
	forge.pair(heat[1], { 12, -14, 2 }, { 18, 14, 6 })
	forge.plate(patina, { 12, -16, 7 }, { 21, 15, 10 }, 3)
	for y = -11, 10, 4 do
		forge.pair(heat[2], { 15, y, 10 }, { 18, y, 10 })
		forge.pair(forge.soot, { 15, y + 1, 10 }, { 18, y + 1, 10 })
	end
	forge.pair(0, { 0, 5, 0 }, { 9, 8, 8 })
	forge.pair(heat[1], { 0, 4, 1 }, { 9, 4, 7 })
	for y = 6, 18, 4 do
		forge.pair(steel[4], { 9, y, 3 }, { 11, y + 1, 8 })
	end
	forge.plate(brass, { 11, 16, 2 }, { 17, 22, 8 }, 2)
end

local function helm()
	forge.both({ 0, -18, 8 }, { 12, 4, 18 }, function(x: number, y: number, z: number): number?
		local top = 9 + 9 * math.sqrt(math.max(0, 1 - (x / 13) ^ 2 - ((y + 7) / 13) ^ 2))
		if top < 11 or z > top + (if x <= 1 then 1 else 0) then
			return nil
		elseif z < top - 2.5 and x < 9 and y < 2 and y > -15 then
			return heat[2]
		end
		local slant = y + x * 0.45
		if x <= 1 and y < 0 then
			return brass[if x == 0 then 4 else 3]
		elseif x >= 3 and x <= 8 and slant > -1.2 and y <= -1 then
			return forge.eye
		elseif x <= 10 and slant > -3 and y <= 0 then
			return forge.soot
		elseif y >= 2 then
			return if x % 2 == 0 then steel[4] else forge.soot
		end
		return kit.shade(steel, (z - 11) / 10)
	end)
	for step = 0, 13 do
		local x, y, size = 10 + math.round(9 * math.sin(step / 7)), -9 - step, 3 - step // 5
		forge.pair(brass[2 + step // 5], { x - size, y - 1, 11 + step // 2 }, { x + size - 1, y + 1, 13 + step // 2 + size })
	end
end

vox.rename("furnace")
furnace()
helm()

for _, side in { -1, 1 } do
	vox.addPart(if side < 0 then "shoulder-left" else "shoulder-right")
	forge.plate(iron, { 22, -19, 0 }, { 42, -6, 4 }, 2)
	forge.plate(patina, { 36, -22, 1 }, { 52, -5, 9 }, 4)
	forge.plate(brass, { 40, -18, 9 }, { 48, -9, 12 }, 2)
	forge.pair(heat[3], { 43, -15, 12 }, { 45, -12, 12 })
	for y = -19, -9, 5 do
		forge.pair(steel[4], { 52, y, 4 }, { 55, y + 1, 6 })
	end
	forge.box(0, { math.min(-22 * side, -55 * side), -22, 0 }, { math.max(-22 * side, -55 * side), -5, 12 })
end

vox.addPart("bellows")
forge.frames(2, function(frame: number)
	forge.both({ 0, -30, 1 }, { 11, -23, 8 }, function(x: number, y: number, z: number): number?
		local isRib = (y + frame) % 2 == 0
		return if isRib then brass[3] elseif x < 10 and z < 7 then heat[1 + frame] else nil
	end)
end)
vox.clip("breathe", 0, 1, 3)
forge.origin(4)
