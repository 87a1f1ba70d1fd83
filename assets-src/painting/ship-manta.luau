--!strict
-- Manta: a gold flying wing with two horns, whose tips rise and fall.

local craft = require("./lib/craft")
local kit = require("./lib/kit")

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

vox.rename("hull")
craft.animate("idle", 4, 8, function(frame: number)
	local blink, lift = if frame < 2 then lamp else dim, ({ 0, 1, 0, -1 })[frame + 1]
	kit.relief(PLAN, {
		s = { steel, 0, 1 }, H = { violet, -1, 1 }, w = { cream, 0, 1 }, W = { cream, -1, 3 }, d = { dark, 0, 1 },
		g = { gold, -1, 1 }, G = { gold, -1, 2 }, C = { glass, -1, 4 }, c = { dim, -1, 3 }, V = { violet, -1, 2 },
		v = { violet, 0, 1 }, b = { brass, 0, 1 }, a = { gold, 0, 0 }, A = { cream, 0, 0 }, z = { bronze, 0, 0 },
		y = { violet, math.min(lift, 0), math.max(lift, 0) }, P = { cream, lift, lift }, i = { dim, 0, 2 },
		E = { dark, -1, 2 }, e = { steel, -1, 2 }, r = { dark, -1, 1 }, S = { brass, 0, 2 }, t = { brass, 1, 1 },
		["*"] = { blink, 0, 1 }, o = { blink, lift, lift + 1 },
	}, 8)
	craft.flames(4, 6, -6, frame, "#f4ecff", "#6038ff")
end)
craft.rig(8, 5, -6)
