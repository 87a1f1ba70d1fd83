--!strict
-- The foundry's colours, and the shapes that its machines are built from. Ramps run from dark to light.

local kit = require("./kit")

local forge = {}

forge.iron = kit.ramp("#23222e", "#74788e", 4, "metal", 0.4)
forge.steel = kit.ramp("#56688a", "#dce8f6", 4, "metal", 0.5)
forge.brass = kit.ramp("#8a5410", "#ffdc5c", 4, "metal", 0.3)
forge.patina = kit.ramp("#0a4448", "#48dcb0", 4)
forge.heat = {} :: { number }
for step, hex in { "#c03008", "#f07810", "#ffc028", "#fff2a0" } do
	forge.heat[step] = kit.color(hex, "glow", 0.6)
end
forge.eye = kit.color("#b8ff50", "glow", 0.8)
forge.soot = kit.color("#14121a")

-- Scenery is darker and greyer than anything in play.
forge.basalt = kit.ramp("#1c1720", "#463e4c", 6)
forge.girder = kit.ramp("#25262f", "#555a68", 4)
forge.rust = kit.ramp("#33211e", "#6a4434", 4)
forge.lava = kit.ramp("#480a08", "#9c2a0a", 4, "glow", 0.34)
forge.lamp = kit.color("#a08840", "glow", 0.34)

--- Fills a box, over whatever is there.
function forge.box(color: number, low: { number }, high: { number })
	kit.fill(low, high, function(): number?
		return color
	end)
end

--- Like `kit.fill`, for X of 0 and more, and mirrored.
function forge.both(low: { number }, high: { number }, shader: (x: number, y: number, z: number) -> number?)
	kit.fill(low, high, shader)
	kit.fill({ -high[1], low[2], low[3] }, { -low[1], high[2], high[3] }, function(x: number, y: number, z: number): number?
		return shader(-x, y, z)
	end)
end

--- A box and its mirror image.
function forge.pair(color: number, low: { number }, high: { number })
	forge.both(low, high, function(): number?
		return color
	end)
end

--- A mirrored block with its corners cut by `cut` and a bright bevel round its top. One that starts at X = 0 spans the middle.
function forge.plate(ramp: { number }, low: { number }, high: { number }, cut: number)
	forge.both(low, high, function(x: number, y: number, z: number): number?
		local across = math.min(high[1] - x, if low[1] == 0 then math.huge else x - low[1])
		local along = math.min(high[2] - y, y - low[2])
		local inset = math.min(across, along, across + along - cut) - (if z == high[3] then 1 else 0)
		if inset < 0 then
			return nil
		elseif z == high[3] then
			return ramp[if inset == 0 then 4 else 3]
		end
		return ramp[if z == low[3] then 1 elseif z == high[3] - 1 then 3 else 2]
	end)
end

--- Shades an upright cylinder by each cell's distance from the axis, its angle in turns, and its Z.
function forge.lathe(base: { number }, radius: number, top: number, shader: (distance: number, turn: number, z: number) -> number?)
	local reach = math.floor(radius)
	kit.fill({ base[1] - reach, base[2] - reach, base[3] }, { base[1] + reach, base[2] + reach, top }, function(x: number, y: number, z: number): number?
		local across, along = x - base[1], y - base[2]
		local distance = math.sqrt(across * across + along * along)
		return if distance <= radius then shader(distance, math.atan2(along, across) / (2 * math.pi) % 1, z) else nil
	end)
end

--- Draws each of `count` frames afresh, counted from 0.
function forge.frames(count: number, draw: (frame: number) -> ())
	for frame = 0, count - 1 do
		if frame > 0 then
			vox.addFrame()
			vox.delete()
		end
		draw(frame)
	end
end

--- Puts the model's origin in the middle of the cell at X = 0 and Y = 0, at a height.
function forge.origin(height: number)
	vox.part("")
	vox.pivot(0.5, 0.5, height)
end

--- A lump of slag with a cold crust and a molten heart, which shows as it is dug into. `power` squares its outline.
function forge.slag(width: number, depth: number, power: number)
	local crust = kit.ramp("#4c4664", "#b4aecb", 5)
	kit.fill({ -width, -depth, 0 }, { width, depth, 8 }, function(x: number, y: number, z: number): number?
		local outline = (math.abs(x / (width + 0.5)) ^ power + math.abs(y / (depth + 0.5)) ^ power) ^ (1 / power)
		local inside = (1 - outline) * depth - 1.6 * kit.noise(x / 4, y / 4, 3)
		local lump = kit.noise(x / 6 + 9, y / 5, 1)
		local isCrack = inside > 1.5 and math.abs(lump - 0.5) < 0.045
		local top = math.floor(math.min(2.5 + inside * 1.3, 4.6 + 3.4 * lump)) - (if isCrack then 1 else 0)
		if inside < 0 or z > top then
			return nil
		elseif isCrack and z == top then
			return forge.heat[2]
		elseif inside > 2.2 and z > 0 and z < top - 1 then
			return forge.heat[if inside > 5 then 3 else 2]
		end
		return kit.shade(crust, (z - 1) / 7)
	end)
	forge.origin(3)
end

return forge
