--!strict
-- Flies to a hero who comes near, and adds to the light in the heroes' lantern.

local plane = require("./plane")

type Spark = { entity: Entity }

local REACH = 6
local SPEED = 16
local SPARKS_FOR_A_FLARE = 16

return {
	update = function(self: Spark)
		local way = plane.toHero(world.position(self.entity))
		if way and way ~= vector.zero and vector.magnitude(way) < REACH then
			world.set(self.entity, "LinearVelocity", "velocity", vector.normalize(way) * SPEED)
		end
	end,

	destroy = function()
		world.setValue("light", math.min(1, (world.value("light") or 0) + 1 / SPARKS_FOR_A_FLARE))
	end,
}
