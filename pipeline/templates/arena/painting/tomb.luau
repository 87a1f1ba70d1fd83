--!strict
local kit = require("./lib/kit")

kit.box("#585c78", { -6, -6, 0 }, { 5, 5, 0 })
kit.box("#787c9c", { -5, -5, 1 }, { 4, 4, 4 })
kit.fill(6, 5, 5, function(x: number, y: number): string?
	return if kit.noise(x, y, 9, 4) > 0.72 then "#6c9478" else "#a0a4c0"
end)
kit.fill(4, 6, 6, function(x: number, y: number): string?
	local diamond = math.abs(x) + math.abs(y)
	return if diamond < 2 then "#70d8e8*" elseif diamond < 5 then "#b8bcd4" else nil
end)
kit.finish()
