--!strict
-- The lake that floods the honeycomb. It repeats along Y.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local v = vector.create

local deep = kit.ramp("#081c14", "#123c18", 3, "glow", 0.1)
local foam = kit.color("#225818", "glow", 0.25)

kit.fill({ -44, 0, 0 }, { 43, 59, 0 }, function(x: number, y: number): number?
	local level = kit.noise(x / 11, y / 15, 3, 4)
	return if math.abs(level - 0.62) < 0.025 then foam else kit.shade(deep, level * 1.3 - 0.1)
end)
hive.origin(v(0, 30, 0))
