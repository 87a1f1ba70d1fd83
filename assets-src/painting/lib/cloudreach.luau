--!strict
-- What the models of Cloudreach share.

local kit = require("./kit")

local sky = {}

--- Paints the present part afresh in each of `count` frames. `phase` goes once round a circle, in radians.
function sky.animate(count: number, paint: (phase: number, frame: number) -> ())
	for frame = 0, count - 1 do
		if frame < vox.frameCount() then
			vox.frame(frame)
		else
			vox.addFrame()
		end
		if vox.count() > 0 then
			vox.delete()
		end
		paint(2 * math.pi * frame / count, frame)
	end
	vox.frame(0)
end

--- Puts the model's origin in the middle of cell 0, 0, 0, whatever sticks out on one side.
function sky.centre()
	vox.part("")
	vox.pivot(0.5, 0.5, 0.5)
end

--- Sets a cell and its mirror image across X = 0.
function sky.pair(x: number, y: number, z: number, color: number)
	vox.set(x, y, z, color)
	vox.set(-x, y, z, color)
end

--- Fills a box with one colour, over whatever is there.
function sky.block(low: { number }, high: { number }, color: number)
	kit.fill(low, high, function(): number?
		return color
	end)
end

--- Fills an ellipsoid. The shader gets each cell's offset from the middle.
function sky.blob(middle: { number }, radii: { number }, shader: (x: number, y: number, z: number) -> number?)
	local low: { number }, high: { number } = {}, {}
	for axis = 1, 3 do
		low[axis], high[axis] = math.ceil(middle[axis] - radii[axis]), math.floor(middle[axis] + radii[axis])
	end
	kit.fill(low, high, function(x: number, y: number, z: number): number?
		local i, j, k = x - middle[1], y - middle[2], z - middle[3]
		return if (i / radii[1]) ^ 2 + (j / radii[2]) ^ 2 + (k / radii[3]) ^ 2 <= 1 then shader(i, j, k) else nil
	end)
end

--- Which of `count` equal slices round the origin a point lies in, from 0.
function sky.slice(x: number, y: number, count: number): number
	return math.floor(math.atan2(x, y) / (2 * math.pi) * count + 0.5) % count
end

return sky
