--!strict
local kit = require("./kit")

--- The colour of a cell of a ribbed pumpkin, which is `radius` wide and stands on the ground.
local function color(x: number, y: number, z: number, radius: number): string?
	local rib = math.abs(math.cos(math.atan2(x, y) * 4))
	local width = radius * (0.9 + 0.1 * rib)
	local depth = kit.oval(x, y, z - 0.75 * radius, width, width, 0.82 * radius)
	if depth > 1 then
		return nil
	end
	return if depth < 0.72 then "#ffd048*" else kit.shade({ "#c04c10", "#f07818", "#ff9828" }, rib)
end

return { color = color }
