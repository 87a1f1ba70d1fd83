--!strict
-- A broadleaf tree, with a clump of leaves on each branch, or a conifer.

local height = vox.slider("Height", 22, 8, 96)
local trunk = vox.slider("Trunk width", 2, 1, 8)
local crown = vox.slider("Crown width", 16, 4, 64)
local branches = vox.slider("Branches", 5, 1, 12)
local isConifer = vox.toggle("Conifer", false)
local seed = vox.slider("Seed", 1, 1, 999)
local bark = vox.pick("Bark", "#6e4a30")
local sunlit = vox.pick("Sunlit leaves", "#7dbb4a")
local shaded = vox.pick("Shaded leaves", "#478a3e")

math.randomseed(seed)
vox.mode("add")

-- `depthOf` says how far inside the foliage a cell is, where 0 is its surface and 1 its middle.
local function foliage(middle: vector, reach: number, depthOf: (vector) -> number)
	reach = math.ceil(reach)
	for z = -reach, reach do
		for y = -reach, reach do
			for x = -reach, reach do
				local offset = vector.create(x, y, z)
				local cell = vector.floor(middle) + offset
				local ruffle = vox.noiseAt(cell, 2.5, seed)
				if cell.z > 1 and depthOf(offset) + 0.15 * ruffle > 0 then
					vox.set(cell, if z / reach + 0.5 * ruffle > 0 then sunlit else shaded)
				end
			end
		end
	end
end

local function broadleaf()
	local radius = crown / 3.4
	local fork = vector.create(0, 0, math.max(2, height - 3.2 * radius))
	local tips = { vector.create(0, 0, height - radius) }
	for branch = 1, branches do
		local angle = 2 * math.pi * (branch + 0.6 * math.random()) / branches
		local spread = crown / 2 - 0.8 * radius
		local level = height - radius * (1.4 + 0.8 * math.random())
		table.insert(tips, vector.create(spread * math.cos(angle), spread * math.sin(angle), level))
	end
	vox.color(bark)
	vox.line(vector.create(0, 0, (trunk - 1) // 2), fork, trunk, "cube")
	for _, tip in tips do
		vox.line(fork, tip, math.max(1, trunk - 1))
	end
	for _, tip in tips do
		foliage(tip, radius + 1, function(offset: vector): number
			return 1 - vector.magnitude(offset * vector.create(1, 1, 1.2)) / radius
		end)
	end
end

local function conifer()
	local spacing = 0.8 * height / branches
	vox.color(bark)
	vox.line(0, 0, (trunk - 1) // 2, 0, 0, height / 2, trunk, "cube")
	for tier = 0, branches - 1 do
		local radius = crown / 2 * (1 - tier / (branches + 0.5))
		local tall = 1.7 * spacing
		local middle = vector.create(0, 0, 0.15 * height + tier * spacing + tall / 2)
		foliage(middle, math.max(radius + 1, tall / 2), function(offset: vector): number
			local rise = offset.z / tall + 0.5
			local outward = math.sqrt(offset.x ^ 2 + offset.y ^ 2) / radius
			return if rise < 0 then -1 else 1.05 - rise - outward
		end)
	end
end

if isConifer then
	conifer()
else
	broadleaf()
end
