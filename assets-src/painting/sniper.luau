--!strict
-- A heron of a gunship: one green lens, a long rail barrel, and crescent wings that open to brace it.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local crimson = kit.ramp("#701028", "#f04848", 4)
local ivory = kit.ramp("#a8a0b0", "#fff8f0", 3)
local steel = kit.ramp("#383c58", "#a0a8c8", 3, "metal", 0.7)
local gold = kit.color("#ffc840", "metal", 0.6)
local lens, pupil = kit.color("#50ff90", "glow", 0.7), kit.color("#eaffe8", "glow", 0.9)
local coil, engine = kit.color("#ffe8f0", "glow", 1), kit.color("#60d0ff", "glow", 0.8)

local SWEEP = { 0.085, 0.06, -0.03, 0.11 }

glacier.frames(4, function(frame: number)
	local recoil = if frame == 3 then 3 else 0
	kit.fill({ -9, -9, -2 }, { 9, 14, 4 }, function(x: number, y: number, z: number): number?
		local aside = math.abs(x)
		local eye = x * x + (y + 1) ^ 2 + (z - 2) ^ 2
		if eye <= 5 and z >= 2 then
			return if z == 4 and eye <= 4 then pupil else lens
		elseif (x / 3.6) ^ 2 + ((y + 1.5) / 5.6) ^ 2 + (z / 2.8) ^ 2 <= 1 then
			return if y <= -7 then engine elseif eye <= 10 then steel[1] elseif y == -5 then gold else kit.shade(ivory, (z + 1) / 3.5)
		elseif y > 2 and y <= 14 - recoil and aside <= 1 and z >= 0 and z <= 1 then
			local along = y + recoil
			if along >= 13 or along % 3 == 0 then
				return if frame == 2 then coil else gold
			end
			return if aside == 0 then steel[3] elseif along < 8 then steel[2] else nil
		end
		local behind = 1 - SWEEP[frame + 1] * aside * aside - y
		local chord = 6.2 - aside * 0.42
		if aside >= 3 and behind >= 0 and behind < chord and z <= aside // 4 and z >= aside // 4 - 1 then
			return if aside == 9 then gold elseif behind < 1.2 then ivory[3] else kit.shade(crimson, 1.25 - behind / chord)
		end
		return nil
	end)
end)
vox.attach("muzzle", 0, 14, 0)
vox.clip("march", 0, 1, 4)
vox.clip("brace", 2, 2)
vox.clip("recoil", 3, 3)
glacier.origin(0, 0, 0)
