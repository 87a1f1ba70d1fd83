--!strict
-- The bonus saucer: chrome, with a ring of chasing lamps and a pilot under glass.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local chrome = kit.ramp("#46507c", "#f0f6ff", 4, "metal", 0.5)
local enamel = kit.ramp("#0c7a70", "#30e0b0", 2)
local lamps = { kit.color("#fff8a0", "glow", 1), kit.color("#50ffb0", "glow", 0.7), kit.color("#1c5a58"), kit.color("#1c3448") }
local dome = kit.color("#a0f0ff", "glass", 0.7)
local skin = kit.color("#80ff50", "glow", 0.35)
local dark = kit.color("#101428")

vox.rename("saucer")
art.animate("spin", 4, 10, function(frame: number)
	kit.fill({ -12, -12, 0 }, { 12, 12, 8 }, function(x: number, y: number, z: number): number?
		local radius, turn = math.sqrt(x * x + y * y), math.atan2(y, x) / (2 * math.pi)
		if z >= 4 then
			local depth = art.oval(x, y, z - 4, 4.8, 4.8, 4.8)
			return if depth < 1 and depth > 0.55 then dome else nil
		elseif radius > ({ 9, 12.4, 10.4, 7.4 })[z + 1] then
			return nil
		elseif z == 1 and radius > 10.4 then
			return lamps[(math.round(turn * 16) + frame) % 4 + 1]
		elseif z == 2 then
			return if math.round(turn * 16) % 2 == 0 then chrome[4] else chrome[3]
		end
		return if z == 3 then (if radius < 4.5 then dark else kit.shade(enamel, (7.4 - radius) / 2.5)) else chrome[1]
	end)
	art.box(skin, -2, -1, 4, 2, 1, 6)
	art.pair(dark, 1, 1, 5, 1, 1, 6)
end)
art.origin(0, 0, 1)
