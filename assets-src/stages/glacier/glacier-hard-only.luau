--!strict
-- Removes the entity, before it can act, on any difficulty but hard.

return {
	spawn = function(self: { entity: Entity })
		if world.level().difficulty ~= "hard" then
			world.destroy(self.entity)
		end
	end,
}
