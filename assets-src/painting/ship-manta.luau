--!strict
-- Manta: a gold flying wing with two horns, whose tips rise and fall, and curl in a turn.

local craft = require("./lib/craft")
local kit = require("./lib/kit")
local rig = require("./lib/rig")
local v = vector.create

local gold, brass, bronze = kit.color("#ffd648"), kit.color("#dca428", "metal", 0.5), kit.color("#96681c")
local cream, steel, dark = kit.color("#fff6dc"), kit.color("#8c88b0", "metal", 0.6), kit.color("#302858")
local violet, glass = kit.color("#6c48e0"), kit.color("#38209c", "metal", 0.9)
local lamp, dim = kit.color("#d0b8ff", "glow", 0.9), kit.color("#9068ff", "glow", 0.5)

local PLAN = {
	"....*.......",
	"...ss.......",
	"...Hs.......",
	"w..HH.......",
	"WwdHHw......",
	"GcgggwwA....",
	"CcGGgggwAA..",
	"CcVGgvggaAA.",
	"WWVGgvgbaaPP",
	"WWVGEEgbaayP",
	"WiVbeevbzzyP",
	"Widbeeez..zo",
	"Sdd.eee.....",
	"S...rrr.....",
	"t...........",
	"t...........",
	"o...........",
}

rig.hinge("hull", vector.zero)
craft.animate("idle", 4, 8, function(frame: number)
	local blink = if frame < 2 then lamp else dim
	kit.relief(PLAN, {
		s = { steel, 0, 1 }, H = { violet, -1, 1 }, w = { cream, 0, 1 }, W = { cream, -1, 3 }, d = { dark, 0, 1 },
		g = { gold, -1, 1 }, G = { gold, -1, 2 }, C = { glass, -1, 4 }, c = { dim, -1, 3 }, V = { violet, -1, 2 },
		v = { violet, 0, 1 }, b = { brass, 0, 1 }, a = { gold, 0, 0 }, A = { cream, 0, 0 }, z = { bronze, 0, 0 },
		y = { violet, 0, 0 }, P = { cream, 0, 0 }, i = { dim, 0, 2 },
		E = { dark, -1, 2 }, e = { steel, -1, 2 }, r = { dark, -1, 1 }, S = { brass, 0, 2 }, t = { brass, 1, 1 },
		["*"] = { blink, 0, 1 }, o = { blink, 0, 1 },
	}, 8)
	craft.flames(4, 6, -6, frame, "#f4ecff", "#6038ff")
end)
rig.cutPair("wing", "hull", v(6.5, 0, 0), function(x: number): boolean
	return x >= 7
end)
rig.cutPair("tip", "wing", v(9.5, -1, 0), function(x: number): boolean
	return x >= 10
end)
rig.cutPair("nozzle", "hull", v(5, -4, 0), function(x: number, y: number): boolean
	return x >= 4 and y <= -5
end)
rig.cut("tail", "hull", v(0, -5, 1), function(_: number, y: number): boolean
	return y <= -6
end)
craft.points(8, 5, -6)

rig.frames(0, 3, 8)
rig.sway("idle", 1.5, { wing = { turn = v(0, 14, 0) }, tip = { turn = v(0, 28, 0), lag = 0.15 }, tail = { turn = v(0, 0, 16), lag = 0.3 } })
rig.bank({
	["wing-left"] = { turn = v(0, -30, 12) },
	["tip-left"] = { turn = v(0, -35, 0) },
	["wing-right"] = { turn = v(0, -25, 6) },
	["tip-right"] = { turn = v(0, -45, 0) },
	["nozzle-left"] = { turn = v(0, 0, 24) },
	["nozzle-right"] = { turn = v(0, 0, 24), size = v(1, 1.4, 1) },
	tail = { turn = v(0, 0, 45) },
})
