--!strict
-- What the glacier's models share: crystals, ice cells and frames.

local kit = require("./kit")

local glacier = {}

--- Draws the present part afresh in each of `count` frames.
function glacier.frames(count: number, draw: (frame: number) -> ())
	while vox.frameCount() < count do
		vox.addFrame()
	end
	for frame = 0, count - 1 do
		vox.frame(frame)
		draw(frame)
	end
	vox.frame(0)
end

--- Puts the model's origin in the middle of a cell.
function glacier.origin(x: number, y: number, z: number)
	vox.part("")
	vox.pivot(x + 0.5, y + 0.5, z + 0.5)
end

--- A four-sided crystal that tapers to a point at `tip`. It brightens along `ramp` towards the tip and on its ridge.
function glacier.crystal(root: vector, tip: vector, radius: number, ramp: { number })
	local length, along = vector.magnitude(tip - root), vector.normalize(tip - root)
	local across = vector.normalize(vector.cross(along, vector.create(0, 0.01, 1)))
	local above = vector.cross(across, along)
	local low = vector.floor(vector.min(root, tip) - vector.one * radius)
	local high = vector.ceil(vector.max(root, tip) + vector.one * radius)
	kit.fill({ low.x, low.y, low.z }, { high.x, high.y, high.z }, function(x: number, y: number, z: number): number?
		local offset = vector.create(x, y, z) - root
		local share = vector.dot(offset, along) / length
		local aside = math.abs(vector.dot(offset, across))
		local reach = 0.95 + radius * math.min(0.75 + share, (1 - share) * 1.7, 1)
		if share < 0 or share > 1 or aside + math.abs(vector.dot(offset, above)) > reach then
			return nil
		end
		return kit.shade(ramp, share * 0.8 + if aside < 0.6 then 0.25 else 0)
	end)
end

--- A pair of crystals that mirror across X = 0.
function glacier.crystals(root: vector, tip: vector, radius: number, ramp: { number })
	for _, flip in { vector.one, vector.create(-1, 1, 1) } do
		glacier.crystal(root * flip, tip * flip, radius, ramp)
	end
end

--- Breaks the plane into slabs about `size` wide, whose shapes repeat every `rows` along Y. Returns the column and row
--- of the slab at a point, and about how far the point is from the nearest crack.
function glacier.slabs(size: number, rows: number, seed: number): (x: number, y: number) -> (number, number, number)
	local middles: { [number]: vector } = {}
	return function(x: number, y: number): (number, number, number)
		local point, nearest, second, column, row = vector.create(x, y, 0), math.huge, math.huge, 0, 0
		for i = x // size - 1, x // size + 1 do
			for j = y // size - 1, y // size + 1 do
				local middle = middles[i * 1000 + j]
				if not middle then
					middle = vector.create(i + kit.hash(i, j % rows, seed), j + kit.hash(i, j % rows, seed + 1), 0) * size
					middles[i * 1000 + j] = middle
				end
				local distance = vector.magnitude(middle - point)
				if distance < nearest then
					nearest, second, column, row = distance, nearest, i, j
				elseif distance < second then
					second = distance
				end
			end
		end
		return column, row, second - nearest
	end
end

--- The glowing ice of the Rime Serpent's horns and spines.
function glacier.rime(): { number }
	local ramp: { number } = kit.ramp("#1e78d8", "#58e0f8", 3, "metal", 0.4)
	ramp[4] = kit.color("#a0f8ff", "glow", 0.2)
	ramp[5] = kit.color("#e8ffff", "glow", 0.5)
	return ramp
end

--- The Rime Serpent's scales, from dark to light.
function glacier.scales(): { number }
	return kit.ramp("#2c1c78", "#a890ff", 5, "metal", 0.3)
end

return glacier
