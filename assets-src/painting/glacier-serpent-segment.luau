--!strict
-- A joint of the Rime Serpent's body: lapped plates, a dorsal spine, two vents and fins that row. It bristles before it vents.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")
local rig = require("./lib/rig")

local at = vector.create
local scales, rime = glacier.scales(), glacier.rime()
local rim, seam = kit.color("#e8f0ff"), kit.color("#140c38")
local vent = kit.color("#70ffe0", "glow", 0.8)

rig.hinge("ring", at(0, 0, 1))
kit.fill({ -9, -9, -2 }, { 9, 9, 7 }, function(x: number, y: number, z: number): number?
	local plate = (y - math.abs(x) * 0.6 + 2) % 6
	if (x / 9.4) ^ 2 + (y / 9.8) ^ 4 + (z / (7.4 - plate * 0.25)) ^ 2 > 1 then
		return nil
	elseif (math.abs(x) - 5) ^ 2 + (y - 3) ^ 2 < 2.5 then
		return vent
	end
	return if plate < 1 then rim elseif plate >= 5 then seam else kit.shade(scales, z / 9 + 0.4 - plate / 10)
end)
rig.joint("spine", "ring", at(0, 4, 5))
glacier.crystal(at(0, 4, 5), at(0, -7, 11), 2, rime)
rig.pair("fin", "ring", at(7, 1, 1), function(side: number)
	glacier.crystal(at(7 * side, 1, 1), at(17 * side, -5, 2), 2, rime)
end)
glacier.origin(0, 0, 1)

rig.sway("swim", 0.9, { fin = { turn = at(0, 12, 24) }, spine = { turn = at(0, 0, 10), lag = 0.25 } })
rig.attack("strike", 0.5, {
	ring = { size = at(1.2, 1, 1.2) },
	fin = { turn = at(0, -20, 45), size = at(1.4, 1.4, 1.4) },
	spine = { turn = at(-45, 0, 0), size = at(1.4, 1.4, 1.4) },
}, { ring = { size = at(0.85, 1, 0.85) }, fin = { turn = at(0, 0, -35) } })
