--!strict
-- The first boss: a hull between two flight decks and two gun wings, each of which can break off.
-- Its prow splits round the main gun, its reactor rises to spin, and its wings close like pincers.

local kit = require("./lib/kit")
local art = require("./lib/outpost")
local rig = require("./lib/rig")
local v = vector.create

local plate = kit.ramp("#565c88", "#eef0fc", 5)
local red = kit.ramp("#5c0c20", "#f03c3c", 4)
local frame = kit.ramp("#14162c", "#444a70", 3, "metal", 0.4)
local gold = kit.color("#ffc038")
local lamp = kit.color("#70f0ff", "glow", 0.8)
local dim = kit.color("#1c6088", "glow", 0.3)
local fire = kit.ramp("#fff8d0", "#e04810", 4, "glow", 0.9)

type Shader = (x: number, y: number, z: number, beat: number) -> number?

local function reactor(x: number, y: number, z: number, beat: number): number?
	local radius = math.sqrt(x * x + y * y)
	if art.oval(x, y, z - 8, 4.8, 4.8, 4.2) < 1 then
		return kit.shade(fire, radius / 5.5 - beat * 0.2 + 0.1)
	elseif radius < 6 then
		return if z <= 7 then frame[1] else nil
	end
	return if z > 10 then nil elseif math.abs(x - math.abs(y)) <= 1 then gold else frame[3]
end

local function engines(x: number, y: number, z: number, beat: number): number?
	local bore = art.oval(x - (if x > 3 then 8 else 0), 0, z - 4, 3.6, 1, 3.6)
	if y < -28 then
		return if bore < 0.6 - (-29 - y) * 0.22 + beat * 0.15 then fire[math.min(-28 - y, 4)] else nil
	end
	return if bore >= 1 then nil elseif y == -26 then gold else frame[2 + y % 2]
end

local function bridge(x: number, y: number, z: number): number?
	local ring = art.octagon(x * 0.75, y)
	if ring > (if z == 13 then 3 else 4.4) then
		return nil
	end
	return if z == 12 and y >= 2 then lamp elseif z == 13 then (if x <= 1 then red[4] else plate[5]) else plate[2]
end

local function fuselage(x: number, y: number, z: number, beat: number): number?
	if y < -23 then
		return engines(x, y, z, beat)
	elseif art.octagon(x, y + 2) <= 7.5 then
		return reactor(x, y + 2, z, beat)
	elseif z >= 10 then
		return bridge(x, y + 16, z)
	end
	local width = math.min(13, 13 - (y - 6) * 0.38, y + 33)
	local top = math.floor(math.min(9, 9 - (y - 12) * 0.3, 3 + (width - x) * 1.2))
	-- The prow is forked round the main gun.
	if x <= 2 and y > 17 then
		return if x > 1 or z < 2 or z > 4 or y > 25 then nil elseif y % 3 == 1 then fire[3 - beat] else frame[2]
	elseif x > width or z > top then
		return nil
	end
	local slant = y + x * 0.7
	if z <= 1 or y == -10 or math.floor(slant) == 22 then
		return frame[1]
	elseif slant > 14 and slant < 17 and x >= 3 and x <= 8 then
		return lamp
	elseif slant >= 12 and slant < 19 and x >= 2 and x <= 9 then
		return frame[1]
	elseif slant > 22 or (x >= 9 and y < 6) then
		return if y < -11 and y % 3 == 0 and x <= 11 then frame[1] else kit.shade(red, z / 7.5)
	end
	return if x == 0 then gold else kit.shade(plate, z / 9.5)
end

-- The beam that carries the decks and the wings.
local function spar(x: number, y: number, z: number): number?
	local across = y + 15 - x * 0.12
	if x > 33 or math.abs(across) > 4 or z < 1 or z > (if math.abs(across) < 2 then 5 else 4) then
		return nil
	end
	return if z == 5 then (if x % 4 == 0 then gold else plate[2]) else frame[2 + x // 2 % 2]
end

local function hangar(x: number, y: number, z: number): number?
	local across = math.abs(x - 23)
	if y < -23 or y > -7 or across > 6 or z > 12 - across or z > y + 28 or z > 8 then
		return nil
	elseif y == -7 then
		return if across <= 4 and z <= 6 then dim else gold
	elseif y == -12 or y == -18 then
		return frame[2]
	end
	return if across <= 1 then red[4] else kit.shade(plate, z / 9)
end

local function hull(x: number, y: number, z: number, beat: number): number?
	return (if x <= 13 then fuselage(x, y, z, beat) else hangar(x, y, z)) or spar(x, y, z)
end

local function deck(x: number, y: number, z: number, beat: number): number?
	local across = math.abs(x - 23)
	if y <= -7 or y > 17 or across > 6 or z > (if across >= 5 then 4 else 2) or z < 1 then
		return nil
	elseif across >= 5 then
		return if y % 6 == 0 then frame[2] elseif across == 5 then plate[4] else red[3]
	elseif across == 4 then
		return if (y // 2 + beat) % 2 == 0 then lamp else dim
	end
	return if across <= 2 and (y + across) % 6 == 0 then plate[5] else frame[2]
end

local function wing(x: number, y: number, z: number, beat: number): number?
	local out = x - 32
	if art.octagon(x - 38, y - 3) <= 6 and z <= 4 then
		return frame[3]
	elseif out >= 12 then
		-- A blade along the tip, which curves in towards the player.
		local bow = 15.5 - ((y + 2) / 17) ^ 2 * 2.5
		if y < -18 or y > 20 or math.abs(out - bow) > 1.9 - math.max(y - 10, 0) * 0.1 then
			return if out < bow and y > -13 and y < 0 and z >= 2 and z <= 3 then frame[2] else nil
		end
		return if z > 6 - math.abs(y) // 7 then nil elseif y > 16 then fire[2 + beat] elseif y // 2 == 4 then plate[5] else kit.shade(red, z / 6)
	end
	local back = -19 + out * 0.5
	if out < 0 or y < back or y > 2 or z < 1 or z > (if y < back + 2 then 3 else 5) or spar(x, y, z) then
		return nil
	end
	local band = math.floor(y - back)
	return if band < 2 or out == 6 then frame[2] elseif band >= 5 and band <= 7 then red[4] else kit.shade(plate, z / 6)
end

--- Paints both frames of the present part, in the columns from `from` to `to` on one side.
local function paint(shader: Shader, side: number, from: number, to: number)
	for beat = 0, 1 do
		vox.frame(beat)
		kit.fill({ math.min(from * side, to * side), -31, 0 }, { math.max(from * side, to * side), 29, 13 }, function(x: number, y: number, z: number): number?
			return shader(math.abs(x), y, z, beat)
		end)
	end
	vox.frame(0)
end

vox.addFrame()
rig.hinge("hull", v(0, -4, 3))
paint(hull, 1, 0, 33)
paint(hull, -1, 1, 33)
rig.cut("reactor", "hull", v(0, -2, 8), function(x: number, y: number, z: number): boolean
	return z >= 5 and art.octagon(x, y + 2) <= 7.5
end)
rig.cutPair("prow", "hull", v(11, 9, 3), function(x: number, y: number): boolean
	return x >= 3 and y >= 9
end)
rig.cut("gun", "hull", v(0, 17, 3), function(_: number, y: number): boolean
	return y >= 18
end)
rig.cutPair("arm", "hull", v(12, -14, 3), function(x: number): boolean
	return x >= 14
end)
rig.pair("deck", "arm", v(23, -7, 2), function(side: number)
	paint(deck, side, 17, 29)
end)
rig.pair("wing", "arm", v(32, -11, 3), function(side: number)
	paint(wing, side, 32, 49)
end)
rig.cutPair("blade", "wing", v(46, -6, 3), function(x: number, y: number): boolean
	return x >= 46 or (x >= 44 and y > 8)
end)
rig.attach("tail", "hull", v(0, -27.5, 4))
rig.attachPair("bay", "deck", v(23, 15, 3))
rig.attachPair("turret", "wing", v(38, 5, 5))
art.origin(0, 0, 3)

local key = rig.key
local FOLDED = { arm = { turn = v(0, -15, -15) }, wing = { turn = v(0, -80, 0) }, deck = { turn = v(70, 0, 0) } }
local GAPING = { prow = { turn = v(0, 0, -34) }, gun = { size = v(1.8, 1.7, 1.8) } }
local RISEN = { reactor = { move = v(0, 0, 9), size = v(1.5, 1.5, 1.5) }, arm = { turn = v(0, 12, 0) }, wing = { turn = v(0, -50, 0) } }
local SPREAD = { arm = { turn = v(0, 0, -16) }, wing = { turn = v(0, 0, -22) }, blade = { turn = v(0, 0, -40) } }
local PINCHED = { arm = { turn = v(0, 0, 10) }, wing = { turn = v(0, -12, 8) }, blade = { turn = v(0, 0, 32), move = v(0, 7, 2) } }
local COCKED = { deck = { turn = v(38, 0, -10) }, arm = { move = v(0, -3, 0) } }
local THROWN = { deck = { turn = v(-6, 0, 0), size = v(1, 1.25, 1) }, arm = { move = v(0, 2, 0) } }
local SLUMPED = { arm = { turn = v(0, 14, 0) }, wing = { turn = v(0, 28, 0) }, prow = { turn = v(0, 0, -15) } }

rig.frames(0, 1, 5)
rig.sway("idle", 4, {
	hull = { move = v(0, 0, 1), turn = v(0, 3, 0) },
	arm = { turn = v(0, 4, 2), lag = 0.1 },
	wing = { turn = v(0, 9, 0), lag = 0.25 },
	blade = { turn = v(0, 0, 7), lag = 0.4 },
	reactor = { move = v(0, 0, 0.8), spin = v(0, 0, 360) },
})
rig.once("arrive", { key(0, FOLDED), key(2.1, FOLDED), key(2.9, rig.all(rig.partly(SPREAD, 0.6), GAPING)), key(3.4, {}) })
rig.attack("fan", 0.9, rig.all(GAPING, rig.partly(SPREAD, 0.5)), {
	hull = { move = v(0, -4, 0) },
	prow = { turn = v(0, 0, -48) },
	gun = { size = v(2.2, 0.7, 2.2) },
	arm = { turn = v(0, 0, 5) },
})
rig.once("launch", { key(0, {}, "easeOut"), key(0.6, COCKED), key(0.72, THROWN), key(1.05, rig.partly(COCKED, 0.6)), key(1.17, THROWN), key(1.6, {}) })
rig.once("spiral-wind", { key(0, {}, "easeOut"), key(0.45, RISEN, "easeIn"), key(0.9, rig.all(RISEN, { reactor = { turn = v(0, 0, 360) } })) })
rig.sway("spiral", 1.2, { reactor = { spin = v(0, 0, 1080) }, hull = { turn = v(0, 5, 0) }, blade = { turn = v(0, 0, 20), beats = 2 } }, RISEN)
rig.attack("shells", 0.9, { hull = { turn = v(26, 0, 0) }, arm = { turn = v(-26, 0, 0) }, gun = { size = v(2, 2.4, 2) }, prow = { turn = v(0, 0, -12) } }, {
	hull = { move = v(0, -7, 0), turn = v(-6, 0, 0) },
	arm = { turn = v(0, -10, 8) },
	gun = { size = v(2.4, 0.7, 2.4) },
	prow = { turn = v(0, 0, -30) },
})
rig.attack("bloom", 0.9, rig.all(PINCHED, { reactor = { size = v(0.7, 0.7, 0.7) } }), rig.all(SPREAD, GAPING, { reactor = { size = v(1.8, 1.8, 1.8) } }))
rig.sway("reel", 0.4, { hull = { turn = v(0, 7, 2) }, wing = { turn = v(0, 10, 0), lag = 0.25 }, reactor = { move = v(0, 0, 3) } }, SLUMPED)
