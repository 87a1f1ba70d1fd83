--!strict
-- Stiletto: a lime needle with canards and wings that sweep forward. They scissor in a turn.

local craft = require("./lib/craft")
local kit = require("./lib/kit")
local rig = require("./lib/rig")
local v = vector.create

local lime, green, moss = kit.color("#b4f03c"), kit.color("#5cc030"), kit.color("#2a7c38")
local white, steel, dark = kit.color("#f4fbea"), kit.color("#8898a0", "metal", 0.6), kit.color("#26323a")
local glass, glint = kit.color("#143c48", "metal", 0.9), kit.color("#38a898", "metal", 0.8)
local lamp, dim = kit.color("#e0ff90", "glow", 0.9), kit.color("#60c040", "glow", 0.4)

local PLAN = {
	"*......",
	"t......",
	"t......",
	"n......",
	"n......",
	"Ng.....",
	"Ngl....",
	"Nglw...",
	"Gg.....",
	"Cc.....",
	"Cc....o",
	"Cc....W",
	"LL...lW",
	"LLd.llW",
	"Lkilwg.",
	"SkLwgm.",
	"SkLgm..",
	"FeLm...",
	"Feeg...",
	"fEEgw..",
	"frr.w..",
}

rig.hinge("hull", vector.zero)
craft.animate("idle", 4, 18, function(frame: number)
	local blink = if frame % 2 == 0 then lamp else dim
	kit.relief(PLAN, {
		t = { steel, 0, 0 }, n = { white, 0, 0 }, N = { white, -1, 1 }, g = { green, 0, 0 }, l = { lime, 0, 0 },
		w = { white, 0, 0 }, W = { white, -1, 1 }, m = { moss, 0, 0 }, L = { lime, -1, 1 }, k = { dark, -1, 1 },
		G = { glint, -1, 2 }, C = { glass, -1, 2 }, c = { lime, -1, 1 }, d = { dark, 0, 0 }, i = { dim, 0, 1 },
		S = { white, -1, 2 }, F = { lime, -1, 3 }, f = { white, 1, 4 }, e = { green, -1, 1 }, E = { steel, -1, 1 },
		r = { dark, 0, 1 }, ["*"] = { blink, 0, 0 }, o = { blink, 0, 0 },
	}, 13)
	craft.flames(1, 2, -8, frame, "#f8ffe0", "#30c040")
end)
rig.cutPair("wing", "hull", v(2, -2, 0), function(x: number, y: number): boolean
	return x >= 3 and y <= 3 and y >= -4
end)
rig.cutPair("canard", "hull", v(1, 7, 0), function(x: number, y: number): boolean
	return x >= 2 and y >= 5
end)
rig.cutPair("nozzle", "hull", v(1.5, -6, 0), function(_: number, y: number): boolean
	return y <= -7
end)
craft.points(13, 1.5, -8)

rig.frames(0, 3, 18)
rig.sway("idle", 2, { wing = { turn = v(0, 0, 4) }, canard = { turn = v(0, 12, 0), beats = 2 } })
rig.bank({
	["wing-left"] = { turn = v(0, -15, 40) },
	["wing-right"] = { turn = v(0, 15, 14) },
	["canard-left"] = { turn = v(30, 0, 20) },
	["canard-right"] = { turn = v(-30, 0, 20) },
	["nozzle-left"] = { turn = v(0, 0, 30) },
	["nozzle-right"] = { turn = v(0, 0, 30), size = v(1, 1.4, 1) },
})
