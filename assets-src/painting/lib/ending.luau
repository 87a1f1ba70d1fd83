--!strict
-- What the scenery of the ending shares.

local kit = require("./kit")

local ending = {}

--- One ramp through several colours, with `steps` from each to the next.
function ending.gradient(stops: { string }, steps: number): { number }
	local all = {}
	for stop = 2, #stops do
		table.move(kit.ramp(stops[stop - 1], stops[stop], steps + 1), 2, steps + 1, #all + 1, all)
	end
	return all
end

--- An oval island within `reach` of the origin, whose height `rise` gives from the share of the way inland.
function ending.island(reach: { number }, rise: (x: number, y: number, inland: number) -> number)
	local surf, sand = kit.color("#8890d8"), kit.color("#e8b894")
	local slopes = ending.gradient({ "#286858", "#3c8860", "#78a468", "#907088", "#f0c8c0" }, 2)
	for y = -reach[2], reach[2] do
		for x = -reach[1], reach[1] do
			local inland = 0.72 - math.sqrt((x / reach[1]) ^ 2 + (y / reach[2]) ^ 2) + 0.28 * kit.noise(x / 9, y / 9, 3)
			if inland > 0.12 then
				local top = 1 + math.floor(rise(x, y, inland - 0.12))
				for z = math.max(top - 4, 0), top do
					vox.set(x, y, z, kit.shade(slopes, z / 28))
				end
			elseif inland > 0 then
				vox.set(x, y, 0, if inland > 0.04 then sand else surf)
			end
		end
	end
end

--- Puts the origin at sea level.
function ending.anchor()
	vox.part("")
	vox.pivot(0, 0, 0)
end

return ending
