--!strict
-- The Forgemaster's heart: a white-hot ball in a turning cage.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

vox.rename("core")
forge.frames(4, function(frame: number)
	forge.lathe({ 0, 0, -5 }, 7.6, 7, function(distance: number, turn: number, z: number): number?
		local reach = math.sqrt(distance * distance + z * z)
		if reach < 6.3 then
			return kit.shade(forge.heat, (z + frame % 2) / 7)
		end
		return if reach < 7.6 and z < 5 and (z == 0 or (turn * 5 + frame / 4) % 1 < 0.25) then forge.iron[3] else nil
	end)
end)
vox.clip("beat", 0, 3, 10)
forge.origin(0.5)
