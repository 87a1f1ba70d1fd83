--!strict
-- A joint of the Rime Serpent's body: lapped plates, a dorsal spine, two vents and fins that row.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local at = vector.create
local scales, rime = glacier.scales(), glacier.rime()
local rim, seam = kit.color("#e8f0ff"), kit.color("#140c38")
local vent = kit.color("#70ffe0", "glow", 0.8)

glacier.frames(2, function(frame: number)
	kit.fill({ -9, -9, -2 }, { 9, 9, 7 }, function(x: number, y: number, z: number): number?
		local plate = (y - math.abs(x) * 0.6 + 2) % 6
		if (x / 9.4) ^ 2 + (y / 9.8) ^ 4 + (z / (7.4 - plate * 0.25)) ^ 2 > 1 then
			return nil
		elseif (math.abs(x) - 5) ^ 2 + (y - 3) ^ 2 < 2.5 then
			return vent
		end
		return if plate < 1 then rim elseif plate >= 5 then seam else kit.shade(scales, z / 9 + 0.4 - plate / 10)
	end)
	glacier.crystal(at(0, 4, 5), at(0, -7, 11), 2, rime)
	glacier.crystals(at(7, 1, 1), at(17 - frame, -4 - frame * 3, 2), 2, rime)
end)
vox.clip("swim", 0, 1, 4)
glacier.origin(0, 0, 1)
