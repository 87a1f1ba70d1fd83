--!strict
-- A flight of stairs that climbs towards +Y, or winds around a pillar.

local steps = vox.slider("Steps", 8, 1, 48)
local width = vox.slider("Width", 8, 2, 48)
local rise = vox.slider("Rise", 1, 1, 4)
local tread = vox.slider("Tread", 2, 1, 5)
local isSolid = vox.toggle("Solid", true)
local isSpiral = vox.toggle("Spiral", false)
local topColor = vox.pick("Treads", "#c9c0ae")
local bodyColor = vox.pick("Body", "#8f8878")

local function raise(x: number, y: number, step: number, bottom: number)
	local top = (step + 1) * rise - 1
	for z = math.max(bottom, 0), top do
		vox.set(x, y, z, if z == top then topColor else bodyColor)
	end
end

local function straight()
	for y = 0, steps * tread - 1 do
		local step = y // tread
		for x = 0, width - 1 do
			raise(x - width // 2, y - steps * tread // 2, step, if isSolid then 0 else step * rise - 1)
		end
	end
end

-- A tread has its depth halfway out from the pillar.
local function spiral()
	local stepsPerTurn = math.max(4, math.round(math.pi * width / tread))
	for y = -width, width - 1 do
		for x = -width, width - 1 do
			local distance = math.sqrt((x + 0.5) ^ 2 + (y + 0.5) ^ 2)
			local first = math.floor(math.atan2(y + 0.5, x + 0.5) / (2 * math.pi) % 1 * stepsPerTurn)
			if distance < 1 + width / 8 then
				raise(x, y, steps - 1, 0)
			elseif distance <= width then
				for step = first, steps - 1, stepsPerTurn do
					raise(x, y, step, if isSolid and step == first then 0 else step * rise - 1)
				end
			end
		end
	end
end

if isSpiral then
	spiral()
else
	straight()
end
