--!strict
-- The rank and file: a green scarab that scuttles and snaps its jaws.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local shell = kit.ramp("#0c5a34", "#6fe83c", 4)
local shine = kit.color("#dcff9a")
local seam = kit.color("#07281e")
local chitin = kit.color("#1c7a62")
local leg = kit.color("#35b878")
local jaw = kit.color("#b8e890")
local eye = kit.color("#fff04a", "glow", 0.9)

local function body(x: number, y: number, z: number): number?
	if art.oval(x, y + 2, z, 5.5, 5.7, 4.6) < 1 and y <= 2 then
		if x == 0 or y == 2 then
			return if z < 4 and art.oval(x, y + 2, z + 1, 5.5, 5.7, 4.6) < 1 then seam else nil
		end
		return if z == 4 and x == 2 then shine else kit.shade(shell, z / 4.2)
	elseif art.oval(x, y - 3, z, 4.2, 2.8, 3.2) < 1 then
		return if x >= 2 and x <= 3 and y >= 4 and z >= 1 then eye elseif x <= 1 then chitin else seam
	end
	return nil
end

vox.rename("beetle")
art.animate("march", 4, 7, function(frame: number)
	local stride, gape = ({ 1, 0, -1, 0 })[frame], ({ 0, 1, 1, 0 })[frame]
	for _, side in { -1, 1 } do
		for index, y in { 2, -2, -5 } do
			-- Three legs at a time, as insects walk.
			local step, splay = stride * side * (if index == 2 then -1 else 1), 2 - index
			art.limb(leg, { { 3 * side, y, 0 }, { 6 * side, y, 1 }, { 7 * side, y + splay + step, 0 } })
		end
		art.limb(jaw, { { 2 * side, 5, 0 }, { 3 * side, 6, 0 }, { 3 * side, 7, 0 }, { (1 + 2 * gape) * side, 8, 0 } })
	end
	art.mirrored(5, -7, 0, 6, 4, body)
end)
vox.attach("muzzle", 0.5, 7, 1.5)
art.origin(0, 0, 1)
