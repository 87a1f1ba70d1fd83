--!strict
-- A mountain island with a lighthouse.

local ending = require("./lib/ending")
local kit = require("./lib/kit")

ending.island({ 38, 32 }, function(x: number, y: number, inland: number): number
	return inland ^ 1.3 * (20 + 44 * kit.noise(x / 8, y / 8, 1))
end)
for z = 1, 12 do
	kit.color(if z // 2 % 2 == 0 then "#f8ece8" else "#d84858")
	vox.box(23, -9, z, 25, -7, z)
end
kit.color("#fff0a0", "glow", 1)
vox.box(23, -9, 13, 25, -7, 14)
kit.color("#403060")
vox.box(22, -10, 15, 26, -6, 15)
ending.anchor()
