--!strict
-- A humpback with lines of living light down its back. Its tail and flippers beat over four frames.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local skin = kit.ramp("#143860", "#2c6090", 3)
local pale, light = kit.color("#4880a0"), kit.color("#50d8d0", "glow", 0.4)

glacier.frames(4, function(frame: number)
	local beat = frame * math.pi / 2
	kit.fill({ -19, -29, -5 }, { 19, 22, 6 }, function(x: number, y: number, z: number): number?
		local aside = math.abs(x)
		local height = z - math.round(math.sin(beat + y / 12) * (math.min(y, 0) / 29) ^ 2 * 4)
		local girth = if y > 6 then 6.5 * math.sqrt(1 - ((y - 6) / 16.5) ^ 2) else 1.2 + 5.3 * math.cos((6 - y) / 19) ^ 2
		if y >= -24 and height >= -1 and x * x + (height * 1.4) ^ 2 <= girth * girth then
			return if y % 3 == 0 and aside == math.round(girth * 0.5) then light else kit.shade(skin, height / 4.5)
		end
		local fluke = -21 - aside * 0.55 - y
		if height == 0 and aside <= 10 and fluke >= 0 and fluke < 4.6 - math.abs(aside - 4) * 0.45 then
			return if fluke < 1 then skin[3] elseif aside >= 9 then light else pale
		end
		local flipper = 12 - aside * (0.55 + 0.08 * math.sin(beat)) - y
		if z == 0 and aside <= 18 and flipper >= 0 and flipper < 6.5 - aside * 0.27 then
			return if aside >= 17 then light else pale
		end
		return nil
	end)
end)
vox.clip("swim", 0, 3, 3)
glacier.origin(0, 0, 0)
