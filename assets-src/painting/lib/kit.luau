--!strict
-- What the painting scripts share. Z is up, and a model faces +Y.
-- Paths start at the script that is run, so another file in `lib` also requires "./lib/kit".

local kit = {}

export type Shader = (x: number, y: number, z: number) -> number?
export type Material = "glow" | "glass" | "metal"

local entries: { [string]: number } = {}
local entryCount = 0

--- A palette index for a colour, with or without a material. It also becomes the present colour.
function kit.color(hex: string, material: Material?, amount: number?): number
	-- `vox.color(hex)` gives an entry away again as long as no voxel has it, so these are counted out instead.
	local key = `{hex} {material} {amount}`
	if not entries[key] then
		entryCount += 1
		assert(entryCount <= 255, "a model has at most 255 colours")
		entries[key] = entryCount
		vox.palette(entryCount, hex)
		if material then
			vox.material(entryCount, material, amount or 0.7)
		end
	end
	return vox.color(entries[key])
end

--- Palette indices for `steps` colours that blend from one to the other.
function kit.ramp(from: string, to: string, steps: number, material: Material?, amount: number?): { number }
	local function channel(hex: string, place: number): number
		return tonumber(string.sub(hex, 2 * place, 2 * place + 1), 16) or 0
	end
	local indices = {}
	for step = 1, steps do
		local hex = "#"
		for place = 1, 3 do
			hex ..= string.format("%02x", math.round(math.lerp(channel(from, place), channel(to, place), (step - 1) / (steps - 1))))
		end
		indices[step] = kit.color(hex, material, amount)
	end
	return indices
end

--- The colour of a ramp at a share from 0 to 1.
function kit.shade(ramp: { number }, share: number): number
	return ramp[math.clamp(math.floor(share * #ramp) + 1, 1, #ramp)]
end

--- Sets each cell of a box to what `shader` gives for it. Nil leaves a cell alone, and 0 empties it.
function kit.fill(low: { number }, high: { number }, shader: Shader)
	for z = low[3], high[3] do
		for y = low[2], high[2] do
			for x = low[1], high[1] do
				local color = shader(x, y, z)
				if color then
					vox.set(x, y, z, color)
				end
			end
		end
	end
end

--- Raises a plan into columns that mirror across X = 0. Each row is a right half, starting at the
--- middle column, with the front row first. The legend gives each character's `{colour, low Z, high Z}`.
function kit.relief(rows: { string }, legend: { [string]: { number } }, front: number)
	for row, text in rows do
		for column = 1, #text do
			local entry = legend[string.sub(text, column, column)]
			if entry then
				for z = entry[2], entry[3] do
					vox.set(column - 1, front - row + 1, z, entry[1])
					vox.set(1 - column, front - row + 1, z, entry[1])
				end
			end
		end
	end
end

--- A number from 0 up to 1 that depends only on three whole numbers.
function kit.hash(x: number, y: number, z: number): number
	local mixed = (x * 374761 + y * 668265 + z * 214741 + 1013) % 16777216
	mixed = bit32.bxor(mixed, bit32.rshift(mixed, 11)) * 48271 % 16777216
	mixed = bit32.bxor(mixed, bit32.rshift(mixed, 11)) * 69621 % 16777216
	return mixed / 16777216
end

local function ease(share: number): number
	return share * share * (3 - 2 * share)
end

--- Smooth noise from 0 to 1, with features one unit wide. With a `period`, it repeats along Y.
function kit.noise(x: number, y: number, z: number, period: number?): number
	local hash, lerp = kit.hash, math.lerp
	local i, j, k = math.floor(x), math.floor(y), math.floor(z)
	local u, v, w = ease(x - i), ease(y - j), ease(z - k)
	local near, far = j, j + 1
	if period then
		near, far = near % period, far % period
	end
	return lerp(
		lerp(lerp(hash(i, near, k), hash(i + 1, near, k), u), lerp(hash(i, far, k), hash(i + 1, far, k), u), v),
		lerp(lerp(hash(i, near, k + 1), hash(i + 1, near, k + 1), u), lerp(hash(i, far, k + 1), hash(i + 1, far, k + 1), u), v),
		w
	)
end

return kit
