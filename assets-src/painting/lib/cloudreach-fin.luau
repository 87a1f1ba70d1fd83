--!strict
-- The Leviathan's long fin, with an armoured edge and three gun ports. It draws back, and rakes forward as it fires.

local kit = require("./kit")
local rig = require("./rig")
local sky = require("./cloudreach")
local v = vector.create

local LENGTH = 38

--- `side` is -1 for the left fin and 1 for the right. The origin is the fin's middle, and its root is 19 cells inboard.
return function(side: number)
	local hide = kit.ramp("#86a8ee", "#27357e", 5)
	local gold, pale = kit.ramp("#ffd866", "#b07c24", 3, "metal", 0.5), kit.color("#e4ecfa")
	local rune, iron = kit.color("#70f4ff", "glow", 0.8), kit.color("#22243c", "metal")

	rig.hinge("fin", v(-side * (LENGTH // 2), 0, 0))
	for step = 0, LENGTH do
		local out = step / LENGTH
		local x = side * (step - LENGTH // 2)
		local front = math.round(5 + 6 * out - 22 * out ^ 2.6)
		local back = front - math.round(2 + 13 * math.sin(math.pi * (0.25 + 0.75 * out)) ^ 0.8 - step % 6 * 0.4)
		for y = math.min(back, front - 2), front do
			local color = kit.shade(hide, (front - y - 2) / 13)
			if y > front - 3 then
				color = if step % 6 == 0 then gold[3] else gold[1 + (front - y) // 2]
			elseif y <= back + 1 then
				color = pale
			elseif step % 6 == 0 and y < front - 4 then
				color = rune
			end
			sky.block({ x, y, -1 }, { x, y, if y > front - 3 then 1 else 0 }, color)
		end
		if step == 15 or step == 21 or step == 27 then
			sky.block({ x - 1, front - 3, 1 }, { x + 1, front + 2, 2 }, iron)
			sky.block({ x, front + 1, 2 }, { x, front + 3, 2 }, rune)
		end
	end
	rig.cut("tip", "fin", v(side * 4, 0, 0), function(x: number): boolean
		return x * side > 4
	end)
	rig.attach("muzzle", "fin", v(0, 7, 0))
	sky.centre()

	--- A turn of the right fin, for this one.
	local function turn(drop: number, sweep: number): vector
		return v(0, drop, sweep) * side
	end
	local drawn = { fin = { turn = turn(-35, -28) }, tip = { turn = turn(-30, 0) } }
	rig.sway("idle", 2.4, { fin = { turn = turn(13, 4) }, tip = { turn = turn(22, 0), lag = 0.2 } })
	rig.once("strike-wind", rig.windUp(0.5, drawn))
	rig.once("strike", { rig.key(0, drawn, "easeOut"), rig.key(0.6, { fin = { turn = turn(12, 30) }, tip = { turn = turn(20, 0) } }) })
end
