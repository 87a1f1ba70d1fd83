--!strict
-- A violet bell with two eyes and a glowing crown, which swims with its tentacles.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local bell = kit.ramp("#3a1c9c", "#a060ff", 5)
local frill = kit.color("#58b0ff", "glow", 0.2)
local crown = kit.color("#c890ff", "glow", 0.4)
local dome = kit.color("#c0a0ff", "glass", 0.45)
local tentacle = kit.ramp("#5a34d0", "#a8b4ff", 3)
local eye = kit.color("#c8ffff", "glow", 0.8)
local socket = kit.color("#140a40")

vox.rename("jelly")
art.animate("march", 4, 6, function(frame: number)
	local swell = ({ 0, 0.5, 1, 0.5 })[frame]
	for _, root in { -4, -1, 1, 4 } do
		local last = { root, 0, 0 }
		for y = 1, if math.abs(root) == 1 then 7 else 6 do
			local wave = math.sin(y * 0.9 - frame * math.pi / 2) * math.min(y / 6, 1) + 0.6
			local at = { root + math.sign(root) * math.round(wave), y, 0 }
			art.limb(if y >= 6 then frill else kit.shade(tentacle, y / 7), { last, at })
			last = at
		end
	end
	art.mirrored(7, -7, 1, 3, 7, function(x: number, y: number, z: number): number?
		local depth = art.oval(x, y + 2, z - 1, 6.4 + swell, 5.2, 5.6 - swell * 0.5)
		if depth >= 1 then
			return nil
		elseif z == 1 then
			return if x % 2 == 0 then frill else bell[1]
		elseif x >= 1 and x <= 4 and y >= 0 and z >= 3 then
			return if x == 1 or x == 4 or y == 2 then socket else eye
		elseif art.oval(x, y + 3, 0, 2.4, 2.1, 1) < 1 then
			return if z >= 6 then dome else crown
		end
		return kit.shade(bell, (z - 1) / 6)
	end)
end)
vox.attach("muzzle", 0.5, 5, 1.5)
art.origin(0, 0, 1)
