--!strict
-- The Leviathan's long fin, with an armoured edge and three gun ports.

local kit = require("./kit")
local sky = require("./cloudreach")

local LENGTH = 38

--- `side` is -1 for the left fin and 1 for the right. The origin is the fin's middle, and its root is 19 cells inboard.
return function(side: number)
	local hide = kit.ramp("#86a8ee", "#27357e", 5)
	local gold, pale = kit.ramp("#ffd866", "#b07c24", 3, "metal", 0.5), kit.color("#e4ecfa")
	local rune, iron = kit.color("#70f4ff", "glow", 0.8), kit.color("#22243c", "metal")

	vox.rename("fin")
	sky.animate(6, function(phase: number)
		for step = 0, LENGTH do
			local out = step / LENGTH
			local x, z = side * (step - LENGTH // 2), math.round(4 * out ^ 2 * math.sin(phase - out))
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
				sky.block({ x, y, z - 1 }, { x, y, z + (if y > front - 3 then 1 else 0) }, color)
			end
			if step == 15 or step == 21 or step == 27 then
				sky.block({ x - 1, front - 3, z + 1 }, { x + 1, front + 2, z + 2 }, iron)
				sky.block({ x, front + 1, z + 2 }, { x, front + 3, z + 2 }, rune)
			end
		end
	end)
	vox.clip("swim", 0, 5, 6)
	vox.attach("muzzle", 0.5, 7.5, 0.5)
	sky.centre()
end
