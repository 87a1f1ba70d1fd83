--!strict
-- An upright backdrop: the sun, and bands of dawn around it. The origin is level with the sun's middle.

local ending = require("./lib/ending")
local kit = require("./lib/kit")

local SUN_X = 24
local dawn = ending.gradient({ "#ffe8a8", "#ffb878", "#f07c78", "#a84c90", "#583890", "#282870", "#101448" }, 6)
local sun = kit.ramp("#ffd060", "#fffce0", 4, "glow", 0.8)
local cloud, lining = kit.color("#784088"), kit.color("#ffb090")

local function isCloud(x: number, z: number): boolean
	return z > 4 and z < 24 and kit.noise(x / 19, z / 1.7, 5) > 0.7 + math.abs(z - 13) / 90
end

kit.fill({ -127, 0, -8 }, { 127, 0, 72 }, function(x: number, _: number, z: number): number?
	if (x - SUN_X) ^ 2 + z ^ 2 < 90 then
		return kit.shade(sun, (z + 4) / 12)
	elseif isCloud(x, z) then
		return if isCloud(x, z - 1) then cloud else lining
	end
	local away = math.sqrt(((x - SUN_X) / 6) ^ 2 + math.max(z + 5, 0) ^ 2)
	return kit.shade(dawn, (away / 56) ^ 0.85)
end)
ending.anchor()
