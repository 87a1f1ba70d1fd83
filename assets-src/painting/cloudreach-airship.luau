--!strict
-- A trading airship, seen from far above.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local canvas, band = kit.ramp("#8c8874", "#c8c0a0", 3), kit.color("#3c5c8c")
local wood, brass = kit.color("#57402c"), kit.color("#9c8448", "metal")

vox.rename("hull")
sky.blob({ 0, 0, 0 }, { 6.4, 19, 6.4 }, function(_: number, y: number, z: number): number?
	return if y > 16 then brass elseif (y + 1) % 10 < 3 then band else kit.shade(canvas, (z + 1) / 7)
end)
for step = 0, 4 do
	sky.block({ -4 - step, -14 - step, 0 }, { 4 + step, -14 - step, 0 }, band)
	sky.block({ 0, -14 - step, 0 }, { 0, -14 - step, 4 + step }, band)
end
sky.block({ -2, -7, -10 }, { 2, 8, -7 }, wood)
sky.block({ -10, -2, -4 }, { 10, -1, -4 }, wood)
for side = -1, 1, 2 do
	sky.block({ side * 10 - 1, -4, -4 }, { side * 10 + 1, 1, -3 }, brass)
end

vox.addPart("screws")
sky.animate(2, function(_: number, frame: number)
	for reach = -3, 3 do
		sky.pair(10 + reach * frame, -5, -4 + reach * (1 - frame), canvas[3])
	end
end)
vox.clip("cruise", 0, 1, 12)
sky.centre()
