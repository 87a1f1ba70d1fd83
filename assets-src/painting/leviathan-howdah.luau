--!strict
-- A gun pavilion with a striped roof and two barrels. The roof lifts before they fire.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")
local rig = require("./lib/rig")
local v = vector.create

local red, cream = kit.ramp("#8c1420", "#e83c38", 3), kit.ramp("#c8a878", "#fff0cc", 3)
local gold, iron = kit.color("#ffd866", "metal", 0.5), kit.color("#3a4060", "metal")
local wood, lamp = kit.color("#6a4024"), kit.color("#fff070", "glow", 0.9)

rig.hinge("pavilion", vector.zero)
kit.fill({ -6, -6, 0 }, { 6, 6, 8 }, function(x: number, y: number, z: number): number?
	local reach = math.sqrt(x * x + y * y)
	if z <= 1 then
		return if reach > 5.5 then nil elseif z == 1 then gold else wood
	elseif z <= 3 then
		return if reach > 4.3 then nil elseif sky.slice(x, y, 12) % 2 == 0 then lamp else wood
	elseif reach > 6.4 - (z - 4) * 1.4 then
		return nil
	end
	return if z == 8 or reach > 5.4 then gold else kit.shade(if sky.slice(x, y, 8) % 2 == 0 then red else cream, (z - 4) / 3)
end)
sky.block({ 0, 0, 9 }, { 0, 0, 10 }, lamp)
rig.cut("roof", "pavilion", v(0, -4, 4), function(_: number, _: number, z: number): boolean
	return z >= 4
end)
rig.joint("barrels", "pavilion", v(0, 3, 1.5))
for x = -2, 1, 3 do
	sky.block({ x, 3, 1 }, { x + 1, 11, 2 }, iron)
	sky.block({ x, 11, 1 }, { x + 1, 11, 2 }, gold)
end
rig.attach("muzzle", "pavilion", v(0, 11, 0))
sky.centre()

rig.sway("idle", 2, { roof = { turn = v(0, 5, 0) }, barrels = { turn = v(5, 0, 0) } })
rig.attack("strike", 0.5, { roof = { move = v(0, 0, 2), turn = v(40, 0, 0) }, barrels = { size = v(1.3, 1.4, 1.3) } }, {
	roof = { move = v(0, -1, 4), turn = v(20, 0, 0) },
	barrels = { size = v(1.5, 0.6, 1.5) },
})
