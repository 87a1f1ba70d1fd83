--!strict
local gourd = require("./lib/gourd")
local kit = require("./lib/kit")

local v = vector.create

local function isFace(x: number, z: number): boolean
	local isEye = z > 11 and z < 13 + (math.abs(x) - 1.5) * 0.6 and math.abs(x) > 1.5 and math.abs(x) < 6
	local lip = 5 + x * x * 0.06
	local isTooth = math.abs(x) // 2 % 2 == 1 and z > lip + 2
	return isEye or (z > lip and z < lip + 3.2 and math.abs(x) < 7 and not isTooth)
end

kit.part("king", vector.zero, nil, function()
	kit.fill(11, 0, 17, function(x: number, y: number, z: number): string?
		local color = gourd.color(x, y, z, 11)
		if color and y > 0 and isFace(x, z) then
			return if gourd.color(x, y + 1, z, 11) then "#fff490*" else nil
		end
		return color
	end)
	kit.fill(5, 16, 21, function(x: number, y: number, z: number): string?
		local radius = kit.oval(x, y, 0, 1, 1, 1)
		local isPoint = math.cos(math.atan2(x, y) * 6) > 0.2
		if radius > 4.8 or (z > 19 and (radius < 3.4 or not isPoint)) then
			return nil
		end
		return if radius < 3.4 then "#7828a0" elseif z > 21 then "#60f0ff*" else "#ffd840"
	end)
end)
local squat = { scale = v(1.08, 1.08, 0.88), position = v(0, 0, 0), rotation = v(12, 0, 0) }
kit.swing("king", "move", 0.9, squat, { scale = v(0.96, 0.96, 1.06), position = v(0, 0, 3), rotation = v(20, 0, 0) })
kit.swing("king", "rear", 0.16, { rotation = v(25, -6, 0) }, { rotation = v(25, 6, 0) })
vox.part("")
vox.attach("muzzle", 0, 0, 4)
kit.finish()
