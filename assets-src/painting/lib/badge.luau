--!strict
-- A pickup: a raised emblem on a dark plate, in a rim that a light runs round.

local craft = require("./craft")
local kit = require("./kit")

local badge = {}

--- How far out a cell is, where 8 is the edge of the plate.
export type Outline = (x: number, y: number) -> number

function badge.hexagon(x: number, y: number): number
	return math.max(math.abs(x) * 1.05, math.abs(x) * 0.5 + math.abs(y) * 0.87)
end

--- `emblem` is the right half of a plan, or all of it if `whole`: `#` is white and `+` the badge's colour.
function badge.paint(color: string, outline: Outline, emblem: { string }, whole: boolean?)
	local shades = kit.ramp("#060a18", color, 7)
	local lit, white = kit.color(color, "glow", 0.5), kit.color("#ffffff", "glow", 0.35)
	local front = #emblem // 2
	craft.animate("shine", 4, 10, function(frame: number)
		kit.fill({ -12, -12, -1 }, { 12, 12, 1 }, function(x: number, y: number, z: number): number?
			local out = outline(x, y)
			if out > 8.4 then
				return nil
			elseif out <= 7 then
				return if z == -1 then shades[if out > 6 then 1 else 2] else nil
			end
			local isShining = math.floor(math.atan2(y, x) / math.pi * 8 + 16.5 + 2 * frame) % 8 == 0
			return if z < 1 then shades[5 + z] elseif isShining then white else lit
		end)
		for row, text in emblem do
			local middle = if whole then #text // 2 + 1 else 1
			for x = middle - #text, #text - middle do
				local column = middle + (if whole then x else math.abs(x))
				local mark = string.sub(text, column, column)
				if mark ~= "." then
					vox.set(x, front - row + 1, 0, if mark == "#" then white else lit)
				end
			end
		end
	end)
	craft.origin(0, 0)
end

return badge
