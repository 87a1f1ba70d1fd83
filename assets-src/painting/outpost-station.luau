--!strict
-- The habitat wheel that turns below the quays.

local kit = require("./lib/kit")
local art = require("./lib/outpost")

local hull = kit.ramp("#161c38", "#54628c", 5)
local teal = kit.color("#1c5464")
local park = kit.color("#246c54", "glow", 0.15)
local window = kit.color("#b8b080", "glow", 0.25)
local lamp = kit.color("#38b4cc", "glow", 0.4)

kit.fill({ -40, -40, 0 }, { 40, 40, 9 }, function(x: number, y: number, z: number): number?
	local radius, near, far = math.sqrt(x * x + y * y), math.min(math.abs(x), math.abs(y)), math.max(math.abs(x), math.abs(y))
	local hub = art.octagon(x, y)
	if hub <= 10 - z // 3 * 2.5 then
		return if z == 9 then lamp elseif z == 4 then window else hull[2 + z // 3]
	elseif near <= 5 and far >= 29 and far <= 40 and z <= 5 then
		return if z == 5 and near <= 3 and far >= 32 and far <= 37 then (if far % 2 == 0 then window else hull[1]) else hull[4]
	elseif math.abs(radius - 34.5) <= 4 and z <= 3 then
		local isSkylight = z == 3 and math.abs(radius - 34.5) < 1.6 and math.atan2(near, far) % 0.2 > 0.05
		return if isSkylight then park elseif z == 3 then hull[5] else hull[2]
	elseif near <= 1 and radius < 33 and z >= 1 and z <= 2 then
		return if near == 0 then teal else hull[4]
	end
	return if math.abs(hub - 18) < 0.8 and z == 1 then hull[3] else nil
end)
art.origin(0, 0, 0)
