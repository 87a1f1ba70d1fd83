--!strict
-- The piercing laser. Its origin is at its tip, and it grows as fast as it flies, so that it never reaches behind the ship.

local craft = require("./lib/craft")

craft.animate("grow", 7, 60, function(frame: number)
	local rows, length = { "#." }, 4 + 8 * frame
	for row = 2, length do
		rows[row] = if row < length * 0.6 then "#+" elseif row < length * 0.85 then "+-" else "-."
	end
	craft.shot(rows, "#c090ff", "#7030ff")
end, true)
craft.origin(0, 0)
