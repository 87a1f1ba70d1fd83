--!strict
local gourd = require("./lib/gourd")
local kit = require("./lib/kit")

kit.fill(6, 0, 9, function(x: number, y: number, z: number): string?
	return gourd.color(x, y, z, 5.6)
end)
kit.box("#4c8828", { -1, -1, 9 }, { 0, 0, 10 })
kit.finish()
