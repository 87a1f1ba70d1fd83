--!strict
-- Disarms a sinking slab. Colliders ignore height, so its edges would still hurt from far below the player.

return {
	spawn = function(self: { entity: Entity })
		local about = world.about(self.entity)
		if about then
			for _, edge in about.children do
				world.destroy(edge)
			end
		end
	end,
}
