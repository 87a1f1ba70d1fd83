--!strict
-- The foundry's rank and file: a green welding crab with a torch between its tongs.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

local patina, brass, steel = forge.patina, forge.brass, forge.steel
local legend = {
	d = { patina[1], 0, 2 }, p = { patina[2], 0, 3 }, P = { patina[3], 0, 4 }, L = { patina[4], 0, 5 },
	b = { brass[3], 0, 5 }, B = { brass[4], 0, 6 }, k = { forge.soot, 0, 4 }, e = { forge.heat[4], 1, 5 },
	s = { steel[2], 1, 2 }, S = { steel[4], 1, 3 },
}

vox.rename("rivet")
forge.frames(2, function(frame: number)
	kit.relief({ "s", "ppp", "keekp", "keekPp", "LLLLPp", "bLLPPpd", "BbLPPpd", "bPPPpd", "pppd", "  s" }, legend, 4)
	kit.relief(
		if frame == 0 then { "    SS", "     SS", "      SS", "      SS", "      ss", "     ss" }
		else { "", "   SSS", "     SSS", "      SS", "      ss", "     ss" },
		legend,
		7
	)
	forge.pair(steel[3], { 6, -3 - frame, 0 }, { 7, -3 - frame, 1 })
	forge.pair(steel[2], { 5, -4, 0 }, { 6, -3, 1 })
	forge.box(forge.heat[3 + frame], { 0, 5, 1 }, { 0, 5 + frame, 2 })
end)
vox.clip("march", 0, 1, 3)
vox.attach("muzzle", 0.5, 6, 2)
forge.origin(2)
