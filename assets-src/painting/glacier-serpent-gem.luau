--!strict
-- The gem that arms each of the Rime Serpent's horns, in a bone claw that points where it aims.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")
local rig = require("./lib/rig")

local bone = kit.ramp("#6058a8", "#f8fcff", 3)

rig.hinge("gem", vector.zero)
glacier.frames(2, function(frame: number)
	local gem = kit.ramp("#e0a010", if frame == 0 then "#fff090" else "#ffffe8", 3, "glow", 0.5)
	glacier.crystals(vector.create(4, -3, 0), vector.create(3, 9, 0), 1.5, bone)
	kit.fill({ -5, -5, -2 }, { 5, 5, 5 }, function(x: number, y: number, z: number): number?
		return if math.abs(x) + math.abs(y) + math.abs(z - 1) <= 5 then kit.shade(gem, z / 5) else nil
	end)
end)
glacier.origin(0, 0, 0)

rig.frames(0, 1, 5)
rig.sway("idle", 1.2, { gem = { size = vector.one * 1.05 } })
rig.attack("strike", 0.4, { gem = { size = vector.one * 1.6 } }, { gem = { move = vector.create(0, -2, 0), size = vector.create(1.2, 0.7, 1) } })
