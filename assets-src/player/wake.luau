--!strict
-- Gives off the entity's particles only while it moves at the speed of a dash.

type Wake = { entity: Entity, last: vector }

--- Units a second: above every ship's own speed, and below every dash.
local DASH_SPEED = 22
local RATE = 700

return {
	properties = { last = vector.zero },

	spawn = function(self: Wake)
		self.last = world.position(self.entity)
	end,

	update = function(self: Wake, dt: number)
		local position = world.position(self.entity)
		local isDashing = vector.magnitude(position - self.last) > DASH_SPEED * dt
		world.set(self.entity, "Particles", "rate", if isDashing then RATE else 0)
		self.last = position
	end,
}
