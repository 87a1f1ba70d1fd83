--!strict
-- Strings links from whatever spawned this entity back to whatever spawned that: a chain, or an arm.
-- It must be a detached child. When the far end is gone, the near end gets the signal `cut`.
-- The links are its children, so a taut chain swings as one piece.

type Tether = { entity: Entity, link: string, links: number, offset: vector, twist: number, head: Entity?, anchor: Entity?, laid: vector }

-- Units by which its length may change before the links are spaced anew.
local SLACK = 0.05

local function ownerOf(entity: Entity?): Entity?
	local about = entity and world.about(entity)
	return if about and world.exists(about.owner) then about.owner else nil
end

local function lay(self: Tether, reach: vector)
	local about = world.about(self.entity)
	if about then
		for place, link in about.children do
			world.set(link, "Transform", "position", reach * place / (self.links + 1))
		end
	end
	self.laid = reach
end

return {
	properties = {
		link = "forge-link",
		links = 10,
		offset = vector.zero,
		twist = 90,
		head = { type = "entity" },
		anchor = { type = "entity" },
		laid = vector.zero,
	},

	spawn = function(self: Tether)
		self.head = ownerOf(self.entity)
		self.anchor = ownerOf(self.head)
		for place = 1, self.links do
			world.spawn(self.link, { parent = self.entity, rotation = vector.create(0, 0, place % 2 * self.twist) })
		end
	end,

	update = function(self: Tether)
		local head, anchor = self.head, self.anchor
		if not (head and anchor and world.exists(head) and world.exists(anchor)) then
			if head and world.exists(head) then
				world.signal("cut", head)
			end
			world.destroy(self.entity)
			return
		end
		local start = world.position(anchor) + self.offset
		local span = world.position(head) - start
		world.set(self.entity, "Transform", "position", start)
		world.set(self.entity, "Transform", "rotation", vector.create(0, math.deg(math.atan2(span.x, span.z)), 0))
		local reach = vector.create(0, span.y, math.sqrt(span.x * span.x + span.z * span.z))
		if vector.magnitude(reach - self.laid) > SLACK then
			lay(self, reach)
		end
	end,
}
