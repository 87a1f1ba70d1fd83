--!strict
-- Kestrel: a white arrowhead with blue wing guns and twin fins. It tucks in the wing that it turns on.

local craft = require("./lib/craft")
local kit = require("./lib/kit")
local rig = require("./lib/rig")
local v = vector.create

local white, pale, steel = kit.color("#f2f6ff"), kit.color("#c2cee6"), kit.color("#8494b8", "metal", 0.6)
local dark, blue, navy = kit.color("#2c3556"), kit.color("#2f7cff"), kit.color("#1c48b8")
local glass, glint = kit.color("#0c58a8", "metal", 0.9), kit.color("#58d0ff", "glow", 0.3)
local lamp, dim = kit.color("#80f4ff", "glow", 0.9), kit.color("#28a0d8", "glow", 0.4)

local PLAN = {
	"t........",
	"n........",
	"ns.......",
	"Np.......",
	"Np.......",
	"Gws....*.",
	"Ccp....t.",
	"Ccp....t.",
	"Ccwd...B.",
	"WWwi..sB.",
	"WbwivspBy",
	"WbwwvvpBy",
	"WbeevvyBy",
	"WbeFvyyB.",
	"DdeFps.B.",
	"DdeF...o.",
	".dEf.....",
	"..rr.....",
}

rig.hinge("hull", vector.zero)
craft.animate("idle", 4, 14, function(frame: number)
	local blink = if frame < 2 then lamp else dim
	kit.relief(PLAN, {
		t = { steel, 0, 0 }, n = { blue, 0, 1 }, N = { white, -1, 1 }, s = { steel, 0, 0 }, p = { pale, 0, 0 },
		w = { white, -1, 1 }, W = { white, -1, 2 }, v = { white, 0, 0 }, b = { blue, -1, 2 }, B = { blue, -1, 1 },
		y = { navy, 0, 0 }, G = { glint, 0, 2 }, C = { glass, -1, 3 }, c = { glint, -1, 2 }, d = { dark, -1, 1 },
		D = { steel, -1, 1 }, i = { dim, 0, 1 }, e = { pale, -1, 2 }, E = { steel, -1, 2 }, F = { navy, -1, 3 },
		f = { blue, -1, 4 }, r = { dark, -1, 1 }, ["*"] = { blink, 0, 0 }, o = { blink, 0, 0 },
	}, 10)
	craft.flames(2, 3, -8, frame, "#e8ffff", "#2070ff")
end)
rig.cutPair("wing", "hull", v(4, -1, 0), function(x: number): boolean
	return x >= 5
end)
rig.cutPair("nozzle", "hull", v(2.5, -5, 0), function(x: number, y: number): boolean
	return x >= 2 and y <= -6
end)
craft.points(10, 2.5, -8)

rig.frames(0, 3, 14)
rig.sway("idle", 2, { wing = { turn = v(0, 5, 0) } })
rig.bank({
	["wing-left"] = { turn = v(0, -20, 24) },
	["wing-right"] = { turn = v(0, 10, -14), move = v(0.5, 1.5, 0) },
	["nozzle-left"] = { turn = v(0, 0, 28), size = v(1, 0.75, 1) },
	["nozzle-right"] = { turn = v(0, 0, 28), size = v(1, 1.3, 1) },
})
