--!strict
local kit = require("./lib/kit")

local v = vector.create

kit.part("stalk", vector.zero, nil, function()
	kit.fill(4, 0, 8, function(x: number, y: number, z: number): string?
		return if kit.oval(x, y, 0, 1, 1, 1) < 4.2 - z * 0.12 then "#fff0d0" else nil
	end)
	kit.pair("#301820", { 1, 3, 4 }, { 1, 3, 5 })
	kit.box("#802040", { -1, 3, 1 }, { 0, 4, 2 })
end)
kit.part("cap", v(0, 0, 9), "stalk", function()
	kit.fill(7, 9, 14, function(x: number, y: number, z: number): string?
		if kit.oval(x, y, z - 9, 7, 7, 5.6) > 1 then
			return nil
		end
		local isSpot = (x + 8.5) % 5 < 2 and (y + 8.5) % 5 < 2
		return if isSpot then "#fff8e8" else kit.shade({ "#c02038", "#f03848", "#ff5c58" }, (z - 9) / 5)
	end)
end)
kit.swing("stalk", "move", 0.8, { rotation = v(0, -8, 0) }, { rotation = v(0, 8, 0) })
kit.swing("cap", "move", 0.8, { rotation = v(14, 0, 0) }, { rotation = v(24, 0, 0) }, 2)
vox.part("")
vox.attach("muzzle", 0, 5, 6)
kit.finish()
