--!strict
-- The Forgemaster's furnace: a horned helm over an open hearth, with a boiler, bellows and shoulders.
-- Its jaws open as it attacks, which is the time to shoot the core.

local kit = require("./lib/kit")
local forge = require("./lib/forge")
local rig = require("./lib/rig")
local v = vector.create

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
	-- The fire that shows when the helm lifts.
	forge.pair(heat[3], { 0, -15, 7 }, { 9, 1, 8 })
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
end

local function horns()
	for step = 0, 13 do
		local x, y, size = 10 + math.round(9 * math.sin(step / 7)), -9 - step, 3 - step // 5
		forge.pair(brass[2 + step // 5], { x - size, y - 1, 11 + step // 2 }, { x + size - 1, y + 1, 13 + step // 2 + size })
	end
end

rig.hinge("furnace", v(0, -4, 4))
furnace()
rig.cutPair("jaw", "furnace", v(20, 4, 4), function(x: number, y: number): boolean
	return x >= 9 and y >= 5
end)
rig.joint("helm", "furnace", v(0, -12, 9))
helm()
horns()
rig.cutPair("horn", "helm", v(11, -10, 13), function(x: number, y: number, z: number): boolean
	return z >= 11 and (x >= 13 or (x >= 11 and y < -11))
end)

rig.pair("shoulder", "", v(22, -12, 2), function(side: number)
	forge.plate(iron, { 22, -19, 0 }, { 42, -6, 4 }, 2)
	forge.plate(patina, { 36, -22, 1 }, { 52, -5, 9 }, 4)
	forge.plate(brass, { 40, -18, 9 }, { 48, -9, 12 }, 2)
	forge.pair(heat[3], { 43, -15, 12 }, { 45, -12, 12 })
	for y = -19, -9, 5 do
		forge.pair(steel[4], { 52, y, 4 }, { 55, y + 1, 6 })
	end
	forge.box(0, { math.min(-22 * side, -55 * side), -22, 0 }, { math.max(-22 * side, -55 * side), -5, 12 })
end)

rig.joint("bellows", "furnace", v(0, -22, 1))
forge.both({ 0, -30, 1 }, { 11, -23, 8 }, function(x: number, y: number, z: number): number?
	return if y % 2 == 0 then brass[3] elseif x < 10 and z < 7 then heat[2] else nil
end)
forge.origin(4)

local key = rig.key
local OPEN = { jaw = { turn = v(0, 0, -38) } }
local SHRUG = { shoulder = { turn = v(0, -13, 0) } }
local POURING = rig.all(OPEN, { furnace = { turn = v(0, -9, -9) }, helm = { move = v(0, 0, 3), turn = v(10, 0, -32) } })

rig.sway("idle", 2.6, {
	helm = { move = v(0, 0, 0.8), turn = v(3, 0, 7) },
	horn = { turn = v(0, 0, 4), beats = 2 },
	jaw = { turn = v(0, 0, 4), beats = 2, lag = 0.25 },
	shoulder = { turn = v(0, 3, 0), beats = 2 },
	bellows = { size = v(1, 1.35, 1.2), beats = 2 },
})
rig.attack("bellows", 0.9, rig.all(SHRUG, {
	bellows = { size = v(1.7, 2.2, 2.8) },
	helm = { turn = v(32, 0, 0), size = v(1.2, 1.2, 1.2) },
	jaw = { turn = v(0, 0, 10) },
}), rig.all(OPEN, { bellows = { size = v(1.1, 0.4, 0.8) }, helm = { move = v(0, 4, 0), turn = v(-6, 0, 0) }, horn = { turn = v(0, 0, 20) } }))
rig.once("casting-wind", rig.windUp(0.9, POURING))
rig.once("casting", { key(0, POURING), key(0.65, rig.flipped(POURING)), key(1.4, POURING), key(1.9, rig.all(OPEN, SHRUG)) })
rig.attack("meltdown", 0.9, rig.all(SHRUG, OPEN, {
	helm = { move = v(0, 0, 13), turn = v(18, 0, 0), size = v(1.45, 1.45, 1.45) },
	horn = { turn = v(0, 0, 55) },
}), {
	furnace = { size = v(1.06, 1.06, 0.8) },
	helm = { size = v(1.25, 1.25, 0.8) },
	horn = { turn = v(0, 15, 70) },
	jaw = { turn = v(0, 0, -55) },
	shoulder = { turn = v(0, 8, 0) },
})
rig.sway("reel", 0.36, { helm = { turn = v(0, 12, 18) }, jaw = { turn = v(0, 0, 12) }, shoulder = { turn = v(0, 5, 0) } }, {
	helm = { move = v(0, 0, 5), turn = v(30, 0, 0) },
	jaw = { turn = v(0, 0, -25) },
})
