--!strict
-- The carrier's twin gun, whose barrels pump in turn.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local gold = kit.ramp("#8a4a10", "#ffd050", 4)
local steel = kit.ramp("#262a48", "#d8e0f4", 4, "metal", 0.5)
local eye = kit.color("#70f8ff", "glow", 1)
local hot = kit.color("#ff8040", "glow", 0.8)

vox.rename("turret")
art.animate("idle", 2, 3, function(frame: number)
	for _, side in { -1, 1 } do
		local tip = 11 + side * (frame * 2 - 3)
		art.box(steel[3], 2 * side, 3, 2, 3 * side, tip, 3)
		art.box(steel[1], 2 * side, tip - 3, 2, 3 * side, tip - 3, 3)
		art.box(hot, 2 * side, tip, 2, 3 * side, tip, 3)
	end
	art.mirrored(6, -6, 0, 6, 5, function(x: number, y: number, z: number): number?
		if art.octagon(x, y) > ({ 6.5, 5.2, 5.2, 5.2, 4.4, 3 })[z + 1] then
			return nil
		elseif z == 0 or y == -2 then
			return steel[1]
		end
		return if x <= 1 and y >= 1 and z >= 4 then eye else kit.shade(gold, z / 5.5)
	end)
end)
vox.attach("muzzle", 0.5, 12, 2.5)
art.origin(0, 0, 0)
