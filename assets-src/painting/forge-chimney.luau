--!strict
-- A banded chimney with a fire in its throat. It squats, and coughs up a cinder.

local forge = require("./lib/forge")
local rig = require("./lib/rig")
local v = vector.create

rig.hinge("chimney", vector.zero)
forge.frames(2, function(frame: number)
	forge.lathe({ 0, 0, 0 }, 7.5, 19, function(distance: number, turn: number, z: number): number?
		local isBand = z < 3 or z == 9 or z > 16
		if distance > (if isBand then 7.5 else 5.6) then
			return nil
		elseif distance < 4.4 then
			return if z < 18 then forge.heat[(if distance < 2.5 then 3 else 2) + frame] else nil
		elseif isBand then
			return if z == 19 and turn * 8 % 1 < 0.4 then nil else forge.brass[2 + z % 3]
		end
		return if z > 11 and z < 15 and turn * 8 % 1 < 0.4 then forge.heat[1 + frame] else forge.steel[1 + z // 7]
	end)
end)
forge.origin(2)

rig.frames(0, 1, 6)
rig.sway("idle", 1, { chimney = { size = v(0.98, 0.98, 1.05) } })
rig.attack("strike", 0.7, { chimney = { size = v(1.35, 1.35, 0.6) } }, { chimney = { turn = v(-15, 0, 0), size = v(0.85, 0.85, 1.4) } })
