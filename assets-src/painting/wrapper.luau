--!strict
-- A violet sky manta, with a wave that runs out along its wings.

local kit = require("./lib/kit")
local sky = require("./lib/cloudreach")

local SPAN = 11
local hide = kit.ramp("#b48cff", "#5630c0", 4)
local pale, belly = kit.color("#f6efff"), kit.color("#38207c")
local light, eye = kit.color("#8cfff0", "glow", 0.7), kit.color("#fff060", "glow", 0.9)

vox.rename("body")
sky.animate(4, function(phase: number)
	for x = 0, SPAN do
		local out = x / SPAN
		local front, back = math.round(6 - 9 * out ^ 1.4), math.round(-6 + 4.5 * out ^ 0.6 - 2 * out ^ 4)
		local function lift(column: number): number
			return math.round(3.5 * (column / SPAN) ^ 2 * math.sin(phase - column / SPAN))
		end
		local inner = lift(math.max(x - 1, 0))
		for y = math.min(back, front - 1), front do
			local hump = math.max(math.round(2.4 - x * 0.55 - math.abs(y - 1) * 0.22), 0)
			local top = kit.shade(hide, out * 0.7 + (front - y) * 0.04)
			if x >= SPAN - 1 or (x == 0 and y <= 2 and y % 2 == 0) then
				top = light
			elseif x >= 3 and (y == front or (x <= 6 and y == front - 4)) then
				top = pale
			end
			for z = math.min(inner, lift(x)) - 1, math.max(inner, lift(x)) + hump do
				sky.pair(x, y, z, if z < lift(x) and z < inner then belly else top)
			end
		end
	end
	for y = 6, 9 do
		sky.pair(2, y, 0, pale)
	end
	sky.pair(3, 7, 0, hide[1])
	sky.pair(2, 4, 2, eye)
	sky.pair(2, 5, 1, eye)
	local last = 0
	for y = -7, -13, -1 do
		local x = math.round(math.sin(phase + y * 0.5) * (-7 - y) * 0.25)
		sky.block({ math.min(x, last), y, 0 }, { math.max(x, last), y, 0 }, if y <= -12 then light else hide[2])
		last = x
	end
end)
vox.clip("fly", 0, 3, 7)
sky.centre()
