--!strict
-- What the painting scripts share. Z is up, and a model faces +Y.

local kit = {}

export type Shader = (x: number, y: number, z: number) -> number?

--- A palette index for a colour, with a material: "glow", "glass" or "metal".
function kit.color(hex: string, material: string?, amount: number?): number
	local index: number = vox.color(hex)
	if material then
		vox.material(index, material, amount or 0.7)
	end
	return index
end

--- Palette indices for `steps` colours that blend from one to the other.
function kit.ramp(from: string, to: string, steps: number, material: string?, amount: number?): { number }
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
	for _, factor in { 48271, 69621 } do
		mixed = bit32.bxor(mixed, bit32.rshift(mixed, 11)) * factor % 16777216
	end
	return mixed / 16777216
end

--- Smooth noise from 0 to 1, with features one unit wide. With a `period`, it repeats along Y.
function kit.noise(x: number, y: number, z: number, period: number?): number
	local function weight(place: number, corner: number): number
		local share = place % 1
		share = share * share * (3 - 2 * share)
		return if corner == 1 then share else 1 - share
	end
	local sum = 0
	for corner = 0, 7 do
		local i, j, k = corner % 2, corner // 2 % 2, corner // 4
		local row = math.floor(y) + j
		local value = kit.hash(math.floor(x) + i, if period then row % period else row, math.floor(z) + k)
		sum += value * weight(x, i) * weight(y, j) * weight(z, k)
	end
	return sum
end

return kit
