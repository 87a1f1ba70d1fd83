--!strict
local kit = require("./lib/kit")

local v = vector.create

kit.part("body", v(0, -5, 4), nil, function()
	kit.fill(9, 2, 11, function(x: number, y: number, z: number): string?
		if kit.oval(x, y + 1, z - 6.5, 5.2, 8, 4.8) > 1 then
			return nil
		end
		return kit.shade({ "#784430", "#a86440", "#cc8850" }, (z - 2) / 9)
	end)
	kit.box("#482820", { -1, -6, 11 }, { 0, 4, 11 })
	kit.box("#482820", { -1, -1, 12 }, { 0, 3, 12 })
	kit.box("#a86440", { -3, 5, 4 }, { 2, 8, 9 })
	kit.box("#ffa0a0", { -2, 9, 4 }, { 1, 10, 6 })
	kit.pair("#ff3020*", { 1, 8, 8 }, { 2, 8, 9 })
	kit.pair("#784430", { 3, 5, 9 }, { 4, 5, 11 })
	kit.pair("#fff8e0", { 3, 7, 4 }, { 3, 11, 4 })
	kit.pair("#fff8e0", { 3, 11, 5 }, { 3, 11, 7 })
end)
kit.swing("body", "move", 0.5, { rotation = v(-3, 0, 0) }, { rotation = v(4, 0, 0) })
kit.swing("body", "rear", 0.2, { rotation = v(28, -6, 0) }, { rotation = v(28, 6, 0) })
local legs: { [string]: number } = { ["front legs"] = 2, ["hind legs"] = -6 }
for name, y in legs do
	kit.part(name, v(0, y + 1, 4), "body", function()
		kit.pair("#482820", { 2, y, 0 }, { 3, y + 1, 3 })
	end)
	local stride = 35 * math.sign(y)
	kit.swing(name, "move", 0.5, { rotation = v(stride, 0, 0) }, { rotation = v(-stride, 0, 0) })
end
kit.finish()
