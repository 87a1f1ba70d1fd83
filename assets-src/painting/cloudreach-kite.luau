--!strict
-- A fighting kite: quartered silk on brass spars, with an eye at the cross and a tail of bows.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local white, blue = kit.ramp("#ffffff", "#c4c8e4", 3), kit.ramp("#7c94ff", "#4048dc", 3)
local spar, socket = kit.color("#f0c048", "metal"), kit.color("#241838")
local eye = kit.color("#ffe848", "glow", 0.9)

vox.rename("body")
sky.animate(4, function(phase: number)
	for x = -7, 7 do
		local out = math.abs(x)
		local z = math.round(out / 7 * (0.6 * math.sin(phase) - 1))
		for y = math.round(-7 + out), math.round(6 - out * 6 / 7) do
			local silk = if (x > 0) == (y > 0) then white else blue
			local color = if x == 0 or y == 0 then spar else kit.shade(silk, (out + math.abs(y) - 2) / 6)
			sky.block({ x, y, z - 1 }, { x, y, z }, color)
		end
	end
	sky.block({ 0, 6, 0 }, { 0, 8, 0 }, spar)
	sky.blob({ 0, 0, 1 }, { 2.3, 2.3, 1 }, function(): number?
		return socket
	end)
	sky.block({ -1, 0, 2 }, { 1, 0, 2 }, eye)
	sky.block({ 0, -1, 2 }, { 0, 1, 2 }, eye)
	for y = -8, -11, -1 do
		local x, bow = math.round(math.sin(phase + y * 0.7) * (-7 - y) * 0.35), (y % 2)
		sky.block({ x - bow, y, 0 }, { x + bow, y, 0 }, if bow == 1 then spar else white[1])
	end
end)
vox.clip("flutter", 0, 3, 8)
vox.attach("muzzle", 0.5, 8.5, 0.5)
sky.centre()
