--!strict
-- What the painting scripts share. Z is up, a model faces +Y, and it stands on Z = 0.
-- To paint one again: voxpaint --script painting/slime.luau -o models/slime.vox

local kit = {}

export type Shader = (x: number, y: number, z: number) -> string?

--- Each side by its name, for the parts that come in pairs.
kit.SIDES = { left = -1, right = 1 } :: { [string]: number }

local indices: { [string]: number } = {}
local colorCount = 0

--- Chooses a colour. One that is written with a `*` at its end glows.
function kit.color(color: string): number
	if not indices[color] then
		colorCount += 1
		indices[color] = colorCount
		vox.palette(colorCount, string.sub(color, 1, 7))
		if string.sub(color, 8) == "*" then
			vox.material(colorCount, "glow", 0.8)
		end
	end
	return vox.color(indices[color])
end

function kit.box(color: string, low: { number }, high: { number })
	kit.color(color)
	vox.box(low[1], low[2], low[3], high[1], high[2], high[3])
end

--- A box on the right (`side` 1), or its mirror image on the left (`side` -1).
function kit.sideBox(side: number, color: string, low: { number }, high: { number })
	if side > 0 then
		kit.box(color, low, high)
	else
		kit.box(color, { -1 - high[1], low[2], low[3] }, { -1 - low[1], high[2], high[3] })
	end
end

--- A box and its mirror image.
function kit.pair(color: string, low: { number }, high: { number })
	kit.sideBox(1, color, low, high)
	kit.sideBox(-1, color, low, high)
end

--- Asks `shader` for the colour of each cell, by the cell's middle, out to `reach` and between two heights.
function kit.fill(reach: number, bottom: number, top: number, shader: Shader)
	for z = bottom, top do
		for y = -reach, reach - 1 do
			for x = -reach, reach - 1 do
				local color = shader(x + 0.5, y + 0.5, z + 0.5)
				if color then
					vox.set(x, y, z, kit.color(color))
				end
			end
		end
	end
end

--- Under 1 inside an ellipsoid around the origin.
function kit.oval(x: number, y: number, z: number, width: number, depth: number, height: number): number
	return math.sqrt((x / width) ^ 2 + (y / depth) ^ 2 + (z / height) ^ 2)
end

--- One of a list of colours, by a share from 0 to 1.
function kit.shade(colors: { string }, share: number): string
	return colors[math.clamp(math.floor(share * #colors) + 1, 1, #colors)]
end

--- Smooth noise from about 0 to 1.
function kit.noise(x: number, y: number, z: number, size: number): number
	return 0.5 + 0.6 * vox.noiseAt(vector.create(x, y, z), size)
end

--- Begins a part that turns about `pivot`, and follows `parent`.
function kit.part(name: string, pivot: vector, parent: string?, paint: () -> ())
	if vox.count() == 0 then
		vox.rename(name)
	else
		vox.addPart(name)
	end
	paint()
	vox.pivot(pivot)
	if parent then
		vox.parent(parent)
	end
end

--- Keys a part to go from one pose to another and back, `times` times in a clip.
function kit.swing(part: string, clip: string, seconds: number, from: KeyValues, to: KeyValues, times: number?)
	vox.part(part)
	local steps = 2 * (times or 1)
	for step = 0, steps do
		local pose = table.clone(if step % 2 == 0 then from else to)
		pose.ease = "easeInOut"
		vox.key(clip, seconds * step / steps, pose)
	end
end

--- Puts the origin under the model's middle. Call it last.
function kit.finish()
	vox.part("")
	vox.pivot(vector.zero)
end

return kit
