--!strict
-- Drawing shared by the invaders and the outpost. Everything here replaces what it covers.

local art = {}

type Shader = (x: number, y: number, z: number) -> number?

--- Below 1 inside the ellipsoid with these radii about the origin.
function art.oval(x: number, y: number, z: number, width: number, length: number, height: number): number
	return (x / width) ^ 2 + (y / length) ^ 2 + (z / height) ^ 2
end

--- The distance from the origin by which a ring is an octagon.
function art.octagon(x: number, y: number): number
	x, y = math.abs(x), math.abs(y)
	return math.max(x, y, (x + y) * 0.72)
end

--- Draws a box. Colour 0 empties it.
function art.box(color: number, x0: number, y0: number, z0: number, x1: number, y1: number, z1: number)
	vox.mode("erase")
	vox.box(x0, y0, z0, x1, y1, z1)
	vox.mode("add")
	if color ~= 0 then
		vox.color(color)
		vox.box(x0, y0, z0, x1, y1, z1)
	end
end

--- Draws a box and its image across the column X = 0.
function art.pair(color: number, x0: number, y0: number, z0: number, x1: number, y1: number, z1: number)
	art.box(color, x0, y0, z0, x1, y1, z1)
	art.box(color, -x0, y0, z0, -x1, y1, z1)
end

--- Shades the right half of a box that is `reach` cells to each side of X = 0, and mirrors it.
function art.mirrored(reach: number, y0: number, z0: number, y1: number, z1: number, shader: Shader)
	for z = z0, z1 do
		for y = y0, y1 do
			for x = 0, reach do
				local color = shader(x, y, z)
				if color then
					vox.set(x, y, z, color)
					vox.set(-x, y, z, color)
				end
			end
		end
	end
end

--- Joins points with cells that share faces, so that carving sees one piece.
function art.limb(color: number, points: { { number } })
	local at = table.clone(points[1])
	vox.set(at, color)
	for _, goal in points do
		while at[1] ~= goal[1] or at[2] ~= goal[2] or at[3] ~= goal[3] do
			local longest = 1
			for axis = 2, 3 do
				if math.abs(goal[axis] - at[axis]) > math.abs(goal[longest] - at[longest]) then
					longest = axis
				end
			end
			at[longest] += math.sign(goal[longest] - at[longest])
			vox.set(at, color)
		end
	end
end

--- Draws each frame of a looping clip afresh. Frames count from 1.
function art.animate(clip: string, frames: number, fps: number, draw: (frame: number) -> ())
	for _ = 2, frames do
		vox.addFrame()
	end
	for frame = 1, frames do
		vox.frame(frame - 1)
		draw(frame)
	end
	vox.frame(0)
	vox.clip(clip, 0, frames - 1, fps)
end

--- Puts the model's origin in the middle of a cell. It leaves the part, so it comes last.
function art.origin(x: number, y: number, z: number)
	vox.part("")
	vox.pivot(x + 0.5, y + 0.5, z + 0.5)
end

return art
