--!strict
-- Ice cliffs near the serpent's lair, where crystals grow in place of pines.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")
local shore = require("./lib/glacier-shore")

local teal = { kit.color("#144870"), kit.color("#207898"), kit.color("#38a8b8", "glow", 0.2) }
local violet = { kit.color("#282868"), kit.color("#484098"), kit.color("#7068c8", "glow", 0.2) }

shore.paint(3, 9, function(x: number, y: number, z: number, luck: number)
	local root = vector.create(x, y, z - 1)
	for spike = 0, 2 do
		local angle, size = luck * 20 + spike * 2.2, 1 - spike * 0.2
		local lean = 4 + spike * 3
		local tip = root + vector.create(math.cos(angle) * lean, math.sin(angle) * lean, 16 * size)
		glacier.crystal(root, tip, 2.6 * size, if luck < 0.5 then teal else violet)
	end
end)
