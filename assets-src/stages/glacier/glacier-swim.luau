--!strict
-- Steers the Rime Serpent's head through the points of a route, no tighter than it can turn.
-- Its states choose the route and the speed. With no route it holds its heading, which `Homing` may change.

type Swimmer = { entity: Entity, route: string, speed: number, following: string, leg: number }
type Route = { points: { vector }, radius: number }

local function at(x: number, z: number): vector
	return vector.create(x, 0, z)
end

local ROUTES: { [string]: Route } = {
	coil = { radius = 3.2, points = { at(-9, -10), at(-12, -4), at(0, -6.5), at(9, -10), at(12, -4), at(0, -6.5) } },
	-- Back from a lunge, outside the field, so that it never comes at the player from behind.
	west = { radius = 4, points = { at(-22, 19), at(-22, -11), at(-7, -9) } },
	east = { radius = 4, points = { at(22, 19), at(22, -11), at(7, -9) } },
}

local function routeOf(self: Swimmer, position: vector): Route?
	if self.route ~= "home" then
		self.following = self.route
	elseif self.following ~= "west" and self.following ~= "east" then
		self.following, self.leg = if position.x < 0 then "west" else "east", if position.z > 0 then 1 else 2
	end
	return ROUTES[self.following]
end

return {
	properties = { route = "", speed = 0, following = "", leg = 1 },

	update = function(self: Swimmer, dt: number)
		local transform = world.Transform(self.entity) :: Transform
		local heading, route = math.rad(transform.rotation.y), routeOf(self, transform.position)
		if route then
			local ahead = route.points[self.leg] - transform.position
			local turn = (math.atan2(-ahead.x, -ahead.z) - heading + math.pi) % (2 * math.pi) - math.pi
			local most = self.speed / route.radius * dt
			heading += math.clamp(turn, -most, most)
			transform.rotation = vector.create(0, math.deg(heading), 0)
			-- With a smaller reach than its turning circle, it could orbit a point for ever.
			if vector.magnitude(ahead) <= route.radius then
				if self.leg == #route.points then
					world.signal("route-ended", self.entity)
				end
				self.leg = self.leg % #route.points + 1
			end
		elseif transform.position.z > 17 then
			world.signal("route-ended", self.entity)
		end
		world.set(self.entity, "LinearVelocity", "velocity", at(-math.sin(heading), -math.cos(heading)) * self.speed)
	end,
}
