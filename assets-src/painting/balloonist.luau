--!strict
-- A striped balloon with a lit fuse, and a powder keg slung far enough forward for the camera to see.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local red, cream = kit.ramp("#6e0f18", "#e02c28", 4), kit.ramp("#a8886a", "#fff0cc", 4)
local brass, iron = kit.color("#e8b840", "metal"), kit.color("#2a2c3c", "metal")
local wood, blade = kit.color("#8a5228"), kit.color("#d8e4f0", "metal")
local spark, eye = kit.color("#fff6a0", "glow", 1), kit.color("#b0ff60", "glow", 0.9)

vox.rename("body")
sky.animate(4, function(phase: number, frame: number)
	sky.blob({ 0, 5, -4 }, { 4.4, 5.4, 3.4 }, function(_: number, j: number): number?
		return if j == 2 or j == -2 then iron else wood
	end)
	sky.block({ -1, 9, -5 }, { 1, 12, -3 }, iron)
	sky.block({ -1, 12, -5 }, { 1, 12, -3 }, brass)
	sky.pair(2, 8, -2, eye)
	sky.pair(2, 9, -3, eye)
	sky.blob({ 0, -1, 2 }, { 7.4, 7.4, 6.4 }, function(i: number, j: number, k: number): number?
		if k == 0 or (k > 0 and i * i + j * j <= 4) then
			return brass
		end
		return kit.shade(if sky.slice(i, j, 12) % 2 == 0 then red else cream, (k + 2) / 7)
	end)
	sky.block({ 0, -1, 8 }, { 0, -1, 9 }, iron)
	sky.block({ 0, -1, 10 }, { 0, -1, 10 + frame % 2 }, spark)
	for x = 7, 9 do
		sky.pair(x, -1, 1, iron)
	end
	for reach = -2, 2 do
		local i, j = math.round(reach * math.cos(phase / 2)), math.round(reach * math.sin(phase / 2))
		sky.pair(9 + i, j - 1, 2, if reach == 0 then brass else blade)
	end
end)
vox.clip("hover", 0, 3, 12)
vox.attach("muzzle", 0.5, 12.5, 0.5)
sky.centre()
