--!strict
-- Tells the entity's own state machine of each hit, which no transition can see by itself.

return {
	hit = function(self: { entity: Entity })
		world.signal("struck", self.entity)
	end,
}
