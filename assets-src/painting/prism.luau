--!strict
-- A cut gem in a gold girdle. Light walks round its facets, and its four splinters fly out when it answers.

local glacier = require("./lib/glacier")
local kit = require("./lib/kit")

local facets = {
	kit.ramp("#5020c0", "#c0a0ff", 3, "metal", 0.4),
	kit.ramp("#1850e0", "#90d0ff", 3, "metal", 0.4),
	kit.ramp("#08a080", "#90ffd0", 3, "metal", 0.4),
	kit.ramp("#90a010", "#f8ff90", 3, "metal", 0.4),
}
local gold = kit.color("#e8b040", "metal", 0.8)
local edge, heart = kit.color("#f0f0ff"), kit.color("#ffffff", "glow", 0.9)

glacier.frames(4, function(frame: number)
	local isFlaring = frame == 3
	kit.fill({ -8, -8, -4 }, { 8, 8, 7 }, function(x: number, y: number, z: number): number?
		local out = math.abs(x) + math.abs(y)
		if out + math.abs(z) > (if z == 0 then 8 else 7) or z > 6 then
			return nil
		elseif out == 8 then
			return gold
		elseif z >= 5 or isFlaring and x * y == 0 then
			return heart
		elseif x * y == 0 then
			return edge
		end
		local quarter = if x > 0 then (if y > 0 then 0 else 1) else (if y < 0 then 2 else 3)
		return kit.shade(facets[(quarter + frame) % 4 + 1], z / 5)
	end)
	local from = if isFlaring then 7 else 5 + frame % 2
	for _, side in { 1, -1 } do
		glacier.crystals(vector.create(from, from * side, 0), vector.create(from + 3, (from + 3) * side, 1), 0.7, { facets[1][2], facets[1][3], heart })
	end
end)
vox.clip("march", 0, 2, 5)
vox.clip("flare", 3, 3)
glacier.origin(0, 0, 0)
