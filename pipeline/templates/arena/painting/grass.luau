--!strict
local kit = require("./lib/kit")

kit.fill(6, -1, -1, function(x: number, y: number): string?
	return kit.shade({ "#2c6448", "#306c4a", "#36744c" }, kit.noise(x, y, 0, 4))
end)
kit.finish()
