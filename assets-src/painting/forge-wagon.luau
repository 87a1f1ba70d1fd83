--!strict
-- A railway tub, heaped with glowing ore.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

vox.rename("wagon")
forge.pair(forge.soot, { 2, -5, 0 }, { 3, 5, 1 })
forge.box(forge.girder[2], { 0, -8, 1 }, { 0, 8, 1 })
forge.plate(forge.rust, { 0, -6, 2 }, { 4, 6, 6 }, 1)
kit.fill({ -2, -4, 6 }, { 2, 4, 7 }, function(x: number, y: number, z: number): number?
	local lump = kit.hash((x + 4) // 2, (y + 4) // 2, 4)
	return if lump > 0.55 then forge.basalt[z - 3] elseif z == 6 then kit.shade(forge.lava, 0.4 + lump) else nil
end)
forge.origin(0)
