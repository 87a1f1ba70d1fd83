--!strict
-- A chute that reaches along X, and the lava that runs down it and falls to the river.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

local CHUTE, DROP = 13, 44

vox.rename("fall")
forge.frames(4, function(frame: number)
	local function flow(distance: number, y: number): number
		return forge.lava[if (distance // 2 - frame + y % 2) % 4 == 0 then 4 else 3]
	end
	kit.fill({ 0, -2, -4 }, { CHUTE, 2, 1 }, function(x: number, y: number, z: number): number?
		local height = z + x // 4
		if math.abs(y) == 2 then
			return if height == 0 or height == 1 then forge.girder[2 + height] else nil
		end
		return if height == 0 then flow(x, y) else nil
	end)
	for depth = 3, DROP do
		local x = CHUTE + math.round(math.sqrt(depth - 2) * 1.4)
		kit.fill({ x - 1, -1, -depth }, { x, 1, -depth }, function(_: number, y: number): number?
			return flow(depth // 2, y)
		end)
	end
end)
vox.clip("pour", 0, 3, 10)
forge.origin(0)
