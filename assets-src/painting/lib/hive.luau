--!strict
-- Shapes for living things, and the honeycomb, for the hive's models. Shapes mirror across the cells at X = 0.

local hive = {}

--- A palette index, or one for each cell. `within` runs from -1 to 1 across the shape on each axis.
export type Paint = number | (within: vector, cell: vector) -> number?

local sides: { number } = { 1, -1 }

--- From here on, draws only the right half (1) or the left (-1).
function hive.only(side: number)
	sides = { side }
end

--- Sets the cell that is nearest to a point.
function hive.dot(x: number, y: number, z: number, color: number)
	for _, side in sides do
		vox.set(math.round(x) * side, math.round(y), math.round(z), color)
	end
end

--- An ellipsoid.
function hive.blob(centre: vector, radii: vector, paint: Paint)
	local low, high = vector.ceil(centre - radii), vector.floor(centre + radii)
	for z = low.z, high.z do
		for y = low.y, high.y do
			for x = if centre.x == 0 then 0 else low.x, high.x do
				local cell = vector.create(x, y, z)
				local within = (cell - centre) / radii
				if vector.magnitude(within) <= 1 then
					local color = if type(paint) == "number" then paint else paint(within, cell)
					if color then
						hive.dot(x, y, z, color)
					end
				end
			end
		end
	end
end

--- A paint that goes through a ramp from a blob's waist to its crown.
function hive.domed(ramp: { number }): Paint
	return function(within: vector): number?
		return ramp[math.clamp(math.floor(within.z * 1.1 * #ramp) + 1, 1, #ramp)]
	end
end

--- A leg, horn or blade that curves towards `bend`, and tapers and goes through a ramp on its way.
function hive.limb(from: vector, bend: vector, to: vector, thick: number, thin: number, ramp: { number })
	local length = vector.magnitude(bend - from) + vector.magnitude(to - bend)
	local steps = math.ceil(length * 1.5 / math.max(thin, 1))
	for step = 0, steps do
		local share = step / steps
		local at = from * (1 - share) ^ 2 + bend * (2 * share * (1 - share)) + to * share ^ 2
		local color = ramp[math.min(math.floor(share * #ramp) + 1, #ramp)]
		hive.blob(at, vector.one * math.lerp(thick, thin, share), color)
		hive.dot(at.x, at.y, at.z, color)
	end
end

--- Paints each frame of the present part, which must be empty. Frames count from 0.
function hive.animate(frames: number, paint: (frame: number) -> ())
	while vox.frameCount() < frames do
		vox.addFrame()
	end
	for frame = 0, frames - 1 do
		vox.frame(frame)
		paint(frame)
	end
	vox.frame(0)
end

--- Puts the model's origin in the middle of a cell.
function hive.origin(cell: vector)
	vox.part("")
	vox.pivot(cell + vector.one / 2)
end

--- The honeycomb cell at a point: its column, its row, and how far the point is from its wall.
function hive.comb(x: number, y: number, width: number, pitch: number): (number, number, number)
	local column, row, nearest, second = 0, 0, math.huge, math.huge
	for j = math.round(y / pitch) - 1, math.round(y / pitch) + 1 do
		local shift = j % 2 / 2
		for i = math.floor(x / width - shift), math.floor(x / width - shift) + 1 do
			local squared = (x - (i + shift) * width) ^ 2 + (y - j * pitch) ^ 2
			if squared < nearest then
				column, row, nearest, second = i, j, squared, nearest
			elseif squared < second then
				second = squared
			end
		end
	end
	return column, row, (second - nearest) / (2 * width)
end

--- A column from the ground up to `height`.
function hive.column(x: number, y: number, height: number, color: number)
	vox.color(color)
	vox.box(x, y, 0, x, y, height)
end

return hive
