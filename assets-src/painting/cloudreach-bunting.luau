--!strict
-- A length of pennants between floats, which marks a side of the field. It repeats every 64 cells.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local rope, float = kit.color("#8ca4ac"), kit.ramp("#2c6c94", "#88ccd8", 3)
local flags = { kit.color("#b8ccd0"), kit.color("#4c84c0"), kit.color("#b0a860") }

vox.rename("line")
sky.block({ 0, -32, 0 }, { 0, 31, 0 }, rope)
sky.blob({ 0, 0, 0 }, { 2.6, 2.6, 2.6 }, function(_: number, _: number, z: number): number?
	return kit.shade(float, (z + 1) / 3.5)
end)

vox.addPart("pennants")
sky.animate(4, function(phase: number)
	for flag = -4, 3 do
		for x = 1, 5 do
			local y, z, half = flag * 8 + 4, math.round(x * 0.25 * math.sin(phase + flag * 2)), (6 - x) // 2
			if math.abs(y) > 4 then
				sky.block({ x, y - half, z }, { x, y + half, z }, flags[flag % 3 + 1])
			end
		end
	end
end)
vox.clip("flutter", 0, 3, 7)
sky.centre()
