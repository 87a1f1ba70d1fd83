--!strict
-- A horned sea mine. Armed, it puts out its horns and its seams blaze.

local kit = require("./lib/kit")
local forge = require("./lib/forge")

vox.rename("mine")
forge.frames(4, function(frame: number)
	local isArmed, isLit = frame >= 2, frame % 2 == 1
	local seam = if isArmed then forge.heat[if isLit then 4 else 1] elseif isLit then forge.eye else forge.patina[3]
	local horn = if isArmed then 8.6 else 7.3
	kit.fill({ -8, -8, -5 }, { 8, 8, 6 }, function(x: number, y: number, z: number): number?
		local distance = math.sqrt(x * x + y * y + z * z)
		local isHorn = (z == 0 or z == 1) and (x * y == 0 or math.abs(math.abs(x) - math.abs(y)) <= 1)
		if distance > 5.3 then
			return if isHorn and distance <= horn then forge.brass[if distance > horn - 1.5 then 4 else 3] else nil
		elseif z == 5 or z == 2 or distance < 3.5 then
			return seam
		end
		return if isArmed and isLit then forge.heat[3] else kit.shade(forge.steel, (z + 2) / 9)
	end)
end)
vox.clip("idle", 0, 1, 2)
vox.clip("armed", 2, 3, 12)
forge.origin(0.5)
