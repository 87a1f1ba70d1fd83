--!strict
-- The carrier's twin gun, whose barrels run out before it fires.

local kit = require("./lib/kit")
local art = require("./lib/outpost")
local rig = require("./lib/rig")
local v = vector.create

local gold = kit.ramp("#8a4a10", "#ffd050", 4)
local steel = kit.ramp("#262a48", "#d8e0f4", 4, "metal", 0.5)
local eye = kit.color("#70f8ff", "glow", 1)
local hot = kit.color("#ff8040", "glow", 0.8)

rig.hinge("turret", vector.zero)
art.mirrored(6, -6, 0, 6, 5, function(x: number, y: number, z: number): number?
	if art.octagon(x, y) > ({ 6.5, 5.2, 5.2, 5.2, 4.4, 3 })[z + 1] then
		return nil
	elseif z == 0 or y == -2 then
		return steel[1]
	end
	return if x <= 1 and y >= 1 and z >= 4 then eye else kit.shade(gold, z / 5.5)
end)
rig.pair("barrel", "turret", v(2.5, 3, 2.5), function(side: number)
	art.box(steel[3], 2 * side, 1, 2, 3 * side, 11, 3)
	art.box(steel[1], 2 * side, 8, 2, 3 * side, 8, 3)
	art.box(hot, 2 * side, 11, 2, 3 * side, 11, 3)
end)
rig.attach("muzzle", "turret", v(0, 11.5, 2))
art.origin(0, 0, 0)

rig.sway("idle", 1.2, { ["barrel-right"] = { move = v(0, 1, 0) }, ["barrel-left"] = { move = v(0, -1, 0) } })
rig.attack("strike", 0.5, { barrel = { move = v(0, 2, 0), size = v(1.3, 1.3, 1.3) } }, {
	turret = { move = v(0, -1.5, 0) },
	barrel = { size = v(1.4, 0.6, 1.4) },
})
