--!strict
-- Strings links from whatever spawned this entity back to whatever spawned that: a chain, or an arm.
-- It must be a detached child. When the far end is gone, the near end gets the signal `cut`.

type Tether = { entity: Entity, link: string, links: number, offset: vector, twist: number }

local function ownerOf(entity: Entity?): Entity?
	local about = entity and world.about(entity)
	return if about and world.exists(about.owner) then about.owner else nil
end

return {
	properties = { link = "forge-link", links = 10, offset = vector.zero, twist = 90 },

	spawn = function(self: Tether)
		world.add(self.entity, "Transform", { position = vector.zero, rotation = vector.zero })
		for _ = 1, self.links do
			world.spawn(self.link, { parent = self.entity })
		end
	end,

	update = function(self: Tether)
		local head = ownerOf(self.entity)
		local anchor, about = ownerOf(head), world.about(self.entity)
		if not (head and anchor and about) then
			if head then
				world.signal("cut", head)
			end
			world.destroy(self.entity)
			return
		end
		local start = world.position(anchor) + self.offset
		local span = world.position(head) - start
		local heading = math.deg(math.atan2(span.x, span.z))
		for place, link in about.children do
			local transform = world.Transform(link)
			if transform then
				transform.position = start + span * place / (self.links + 1)
				transform.rotation = vector.create(0, heading, place % 2 * self.twist)
			end
		end
	end,
}
