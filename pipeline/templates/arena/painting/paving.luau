--!strict
local kit = require("./lib/kit")

kit.fill(6, -1, -1, function(x: number, y: number): string?
	local row = (y + 6) // 6
	local along = (x + 6 + 3 * row) % 12
	if along % 6 < 1 or (y + 6) % 6 < 1 then
		return if kit.noise(x, y, 0, 3) > 0.55 then "#3c6450" else "#4c5064"
	end
	return kit.shade({ "#60647c", "#686c84", "#70728a" }, (along // 6 * 0.4 + row * 0.3) % 1)
end)
kit.finish()
