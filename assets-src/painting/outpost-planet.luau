--!strict
-- The night side of the planet, with dawn on its rim. It is too far off to need depth, so it is a disc with its light painted on.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local RADIUS, AIR = 120, 6

local sea = kit.ramp("#060c26", "#1c5c9c", 7)
local shallows = kit.ramp("#081432", "#2884ac", 7)
local land = kit.ramp("#0a1a26", "#3c7c68", 7)
local cloud = kit.ramp("#161e40", "#84a8d0", 7)
local town = kit.color("#6c6444")
local city = kit.color("#c0b478", "glow", 0.25)
local air = kit.ramp("#88dcf8", "#1c4488", 8)

local function clouded(x: number, y: number, z: number): boolean
	local swirl = kit.noise(x * 3 + 40, y * 3, z * 3)
	return kit.noise(x * 4 + swirl * 2.5, y * 11 + swirl * 4 + 20, z * 4) > 0.71
end

local function surface(column: number, row: number): number?
	local x, y = column / RADIUS, row / RADIUS
	local radius = math.sqrt(x * x + y * y)
	local sunward = y * 0.9 - x * 0.44
	if radius >= 1 then
		local height = (radius - 1) * RADIUS / AIR + (1 - sunward / radius) * 0.45
		return if height < 1 then kit.shade(air, height) else nil
	end
	local z = math.sqrt(1 - radius * radius)
	local light = math.max(sunward * 0.8 - z * 0.62 + 0.3, 0.32 - z * 0.5)
	if clouded(x, y, z) then
		return kit.shade(cloud, light)
	end
	local height = kit.noise(x * 3.2 + 7, y * 3.2 + 3, z * 3.2) * 0.72 + kit.noise(x * 10, y * 10, z * 10) * 0.28
	if height < 0.52 then
		return kit.shade(if height < 0.48 then sea else shallows, light)
	end
	-- Cities gather on the coasts.
	local crowd = if light < 0.45 and height < 0.62 then kit.noise(x * 14, y * 14, 9) - kit.hash(column, row, 1) * 0.9 else 0
	return if crowd > 0.66 then city elseif crowd > 0.48 then town else kit.shade(land, light)
end

-- Runs of one colour are much quicker to draw than their cells.
local REACH = RADIUS + AIR
for row = -REACH, REACH do
	local start, color = -REACH, surface(-REACH, row)
	for column = 1 - REACH, REACH + 1 do
		local following = surface(column, row)
		if following ~= color then
			if color then
				vox.color(color)
				vox.box(start, row, 0, column - 1, row, 0)
			end
			start, color = column, following
		end
	end
end
-- A plain back halves the triangles.
vox.color(sea[1])
vox.cylinder(-RADIUS, -RADIUS, -1, RADIUS, RADIUS, -1)
art.origin(0, 0, 0)
