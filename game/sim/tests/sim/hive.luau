-- Keeps every type of property, uses maths that C libraries disagree on, and breeds members of a system.
return {
	properties = {
		clock = 0,
		queen = { type = "entity" },
		brood = { type = "list" },
		heard = { type = "map" },
		heading = vector.create(1, 0, 0),
		mood = "calm",
		isOdd = false,
	},

	update = function(self, dt)
		self.clock += dt
		self.isOdd = not self.isOdd
		self.heading = vector.create(math.cos(self.clock) * self.clock ^ 1.37, 0, math.exp(-self.clock) + math.log(self.clock))
		if math.random(12) == 1 then
			local drone = world.spawn(nil, { position = self.heading, components = { { type = "AutoDestroy", lifeTime = 1 } } })
			world.join(drone, "orbit", { centre = world.position(self.queen), angle = math.atan2(self.heading.z, self.heading.x) })
			table.insert(self.brood, { entity = drone, born = self.heading })
		end
		if self.brood[1] and not world.exists(table.remove(table.clone(self.brood), 1).entity) then
			table.remove(self.brood, 1)
			world.signal("mourn" .. math.random(5))
		end
		local words = {}
		for name, count in self.heard do
			table.insert(words, `{name}={count}`)
		end
		world.Text(self.entity).text = self.mood .. table.concat(words)
	end,

	signal = function(self, name)
		self.mood, self.heard[name] = name, (self.heard[name] or 0) + 1
	end,
}
