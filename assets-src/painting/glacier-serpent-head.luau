--!strict
-- The Rime Serpent's head: a plated skull, mandibles that open on a glowing throat, and two antlers of crystal.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")
local rig = require("./lib/rig")

local at = vector.create
local scales, rime = glacier.scales(), glacier.rime()
local bone = kit.ramp("#90a0d0", "#f8fcff", 4)
local seam = kit.color("#140c38")
local eye, throat = kit.color("#ffe850", "glow", 0.9), kit.color("#70ffe0", "glow", 0.8)

local function halfWidth(y: number): number
	return if y < -6 then 17 - (y + 6) ^ 2 / 36 elseif y < 12 then 17 - (y + 6) * 0.5 elseif y < 25 then 8 - (y - 12) * 0.12 else 31.4 - y
end

local function skull(x: number, y: number, z: number): number?
	local aside, width = math.abs(x), halfWidth(y)
	local brow = y + 2 + (aside - 14) * -0.2 + (aside - 9) * 0.9
	local isBrow = aside >= 4 and brow > -3 and brow <= 1
	local plate = (y + aside * 0.8) % 7
	local top = (10 - math.max(y, 0) * 0.17) * math.sqrt(math.max(1 - (aside / (width + 0.5)) ^ 2, 0))
		+ (if isBrow then 2 elseif plate < 1 then -1 else 0)
	if aside > width or z > top then
		return nil
	elseif isBrow then
		return kit.shade(bone, (brow + 4) / 5)
	elseif aside >= 5 and aside <= 12 and brow > 1 and brow <= 6.5 - math.abs(aside - 8) * 0.5 then
		return if aside == 8 then seam else eye
	elseif y >= 23 and y <= 25 and aside >= 2 and aside <= 3 then
		return throat
	elseif plate < 1 or aside >= 4 and brow > 1 and brow < 7.5 then
		return seam
	elseif aside <= 2 + math.max(-y, 0) * 0.2 or y > 25 then
		return kit.shade(bone, plate / 6)
	end
	return kit.shade(scales, z / 16 + plate / 12)
end

--- A crystal of the right side, on either.
local function crystal(side: number, root: vector, tip: vector, radius: number, ramp: { number })
	glacier.crystal(root * at(side, 1, 1), tip * at(side, 1, 1), radius, ramp)
end

rig.hinge("skull", at(0, -12, 2))
kit.fill({ -17, -22, -2 }, { 17, 29, 12 }, skull)
rig.joint("crest", "skull", at(0, -6, 8))
crystal(1, at(0, -6, 8), at(0, -22, 14), 3, rime)
rig.pair("frill", "skull", at(7, -13, 6), function(side: number)
	crystal(side, at(7, -13, 6), at(13, -29, 10), 2.6, rime)
end)
rig.pair("mandible", "skull", at(13, 2, 0), function(side: number)
	crystal(side, at(12, 0, 0), at(14, 22, 0), 2.6, bone)
	for tooth = 0, 2 do
		crystal(side, at(13, 13 + tooth * 4, 0), at(8, 16 + tooth * 4, 0), 0.5, { throat })
	end
end)
rig.pair("fang", "mandible", at(14, 17, 0), function(side: number)
	crystal(side, at(14, 17, 0), at(7, 34, 0), 2, bone)
end)
-- The horns do not tilt with the skull, since their gems' sights must lie on the field.
rig.pair("horn", "", at(14, -9, 3), function(side: number)
	crystal(side, at(14, -9, 3), at(41, -3, 6), 4.2, rime)
	crystal(side, at(21, -9, 4), at(31, -29, 9), 2.8, rime)
	crystal(side, at(28, -7, 4), at(41, -20, 8), 2.2, rime)
	crystal(side, at(31, -5, 4), at(38, 12, 4), 2, rime)
end)
rig.attachPair("gem", "horn", at(25.5, -2.5, 4.5))
-- Low, so that the head rides above its own coils.
glacier.origin(0, 0, -4)

local key = rig.key
local GAPING = { mandible = { turn = at(0, 0, -32) }, fang = { turn = at(0, 0, -28) } }
local FLARED = { frill = { turn = at(-35, 0, 40), size = at(1.7, 1.7, 1.7) }, crest = { turn = at(-35, 0, 0), size = at(1.6, 1.6, 1.6) } }
local SWEPT = { horn = { turn = at(0, 0, -30) } }
local LOWERED = { horn = { turn = at(0, 0, 22) } }
local DRAWN = { skull = { move = at(0, -5, 2), turn = at(22, 0, 0) } }
local REARED = rig.all(LOWERED, { skull = { move = at(0, 0, 4), turn = at(28, 0, 0), size = at(1.45, 1.25, 1.5) }, mandible = { turn = at(0, 0, 8) } })
local SPITTING = rig.all(LOWERED, GAPING, { skull = { move = at(0, 6, 0), turn = at(-6, 0, 0) } })
local RAGING = rig.all(GAPING, FLARED, LOWERED)

--- The skull, thrust out and turned to one side.
local function breathing(degrees: number)
	return rig.all(GAPING, rig.partly(LOWERED, 0.5), { skull = { move = at(0, 4, 0), turn = at(0, 0, degrees) } })
end

--- A clip whose warning ends with the event `strike`, which the maw waits for. The blow's times count from then.
local function attack(name: string, seconds: number, wind: any, blow: { any })
	local keys = rig.windUp(seconds, wind)
	for _, later in blow do
		keys[#keys + 1] = key(seconds + later.time, later.pose, later.ease)
	end
	rig.once(name, keys)
	vox.event(name, seconds, "strike")
end

rig.sway("swim", 1.6, {
	skull = { turn = at(0, 6, 7) },
	mandible = { turn = at(0, 0, 6), beats = 2 },
	fang = { turn = at(0, 0, 10), beats = 2, lag = 0.2 },
	frill = { turn = at(8, 0, 12), lag = 0.25 },
	horn = { turn = at(0, 0, 5), lag = 0.4 },
}, rig.partly(GAPING, 0.2))
attack("breath", 1, rig.all(GAPING, DRAWN, SWEPT), { key(0.1, breathing(-20), "linear"), key(1, breathing(16), "linear"), key(1.95, breathing(-20)), key(2.4, {}) })
attack("hail", 1, REARED, { key(0.1, SPITTING), key(0.62, REARED), key(0.78, SPITTING), key(1.8, LOWERED) })
attack("whiteout", 0.9, rig.all(RAGING, DRAWN), {
	key(0.1, RAGING, "linear"),
	key(2.1, rig.all(RAGING, { skull = { turn = at(0, 1080, 0) } })),
	key(2.9, rig.all(LOWERED, { skull = { turn = at(0, 1080, 0) } })),
})
rig.once("stare", rig.windUp(1.1, rig.all(SWEPT, { skull = { move = at(0, -4, 0), size = at(1.15, 0.75, 1.1) }, mandible = { turn = at(0, 0, 8) } })))
rig.sway("gape", 0.2, { skull = { turn = at(0, 0, 3) }, fang = { turn = at(0, 0, 8) } }, rig.all(rig.partly(GAPING, 1.4), FLARED, SWEPT, DRAWN))
rig.sway("lunge", 0.3, { mandible = { turn = at(0, 0, 22) }, fang = { turn = at(0, 0, 18) } }, rig.all(rig.partly(GAPING, 0.6), rig.partly(SWEPT, 1.6), {
	skull = { size = at(0.92, 1.2, 1) },
}))
rig.sway("reel", 0.5, { skull = { turn = at(0, 18, 24) }, horn = { turn = at(0, 0, 10) } }, rig.all(GAPING, FLARED, DRAWN))
