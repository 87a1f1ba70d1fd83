--!strict
-- A gun pavilion with a striped roof and two barrels that recoil in turn.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local red, cream = kit.ramp("#8c1420", "#e83c38", 3), kit.ramp("#c8a878", "#fff0cc", 3)
local gold, iron = kit.color("#ffd866", "metal", 0.5), kit.color("#3a4060", "metal")
local wood, lamp = kit.color("#6a4024"), kit.color("#fff070", "glow", 0.9)

vox.rename("pavilion")
sky.animate(2, function(_: number, frame: number)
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
	for barrel = 0, 1 do
		local x, tip = barrel * 3 - 2, if barrel == frame then 10 else 11
		sky.block({ x, 3, 1 }, { x + 1, tip, 2 }, iron)
		sky.block({ x, tip, 1 }, { x + 1, tip, 2 }, gold)
	end
end)
vox.clip("idle", 0, 1, 3)
vox.attach("muzzle", 0.5, 11.5, 0.5)
sky.centre()
