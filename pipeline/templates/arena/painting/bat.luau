--!strict
local kit = require("./lib/kit")

local v = vector.create

kit.part("body", v(0, 0, 10), nil, function()
	kit.box("#9050e0", { -2, -3, 8 }, { 1, 2, 11 })
	kit.pair("#c890ff", { 1, 0, 12 }, { 1, 1, 13 })
	kit.pair("#fff060*", { 1, 2, 10 }, { 1, 2, 11 })
	kit.pair("#ffffff", { 1, 2, 7 }, { 1, 2, 7 })
end)
kit.swing("body", "move", 0.3, { position = v(0, 0, -1) }, { position = v(0, 0, 1) })
for which, side in kit.SIDES do
	local name = `{which} wing`
	kit.part(name, v(2 * side, 0, 10), "body", function()
		for span, back in { -2, -3, -2, -2, -4, -2, -1, -3 } do
			local front = if span < 6 then 1 + span // 3 else 8 - span
			kit.sideBox(side, "#b868f0", { 1 + span, back, 10 }, { 1 + span, front, 10 })
			kit.sideBox(side, "#e8c0ff", { 1 + span, front, 10 }, { 1 + span, front, 10 })
		end
	end)
	kit.swing(name, "move", 0.3, { rotation = v(0, -45 * side, 0) }, { rotation = v(0, 35 * side, 0) })
end
kit.finish()
