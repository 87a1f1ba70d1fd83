--!strict
-- Plays a clip on whatever fired or spawned this entity, and lets it go back to `idle` after `hold` seconds.
-- A pattern fires one before a volley, so that motion keeps step with shots at the pace of any difficulty.
-- A gun with no `Animation` moves what it is mounted on, and `part` names a child to move instead.

local body = require("./body")

type Cue = { entity: Entity, clip: string, part: string, fade: number, hold: number, actor: Entity? }

local SETTLE = 0.45

local function actorOf(self: Cue): Entity?
	local own = world.about(self.entity)
	local owner = own and own.owner
	if self.part == "" then
		return body.of(owner)
	end
	local about = owner and world.about(owner)
	if not about then
		return nil
	end
	for _, child in about.children do
		local other = world.about(child)
		if other and other.name == self.part then
			return child
		end
	end
	return nil
end

return {
	properties = { clip = "", part = "", fade = 0.08, hold = 1, actor = { type = "entity" } },

	spawn = function(self: Cue)
		self.actor = actorOf(self)
		if self.actor then
			body.play(self.actor, self.clip, self.fade)
		end
	end,

	update = function(self: Cue)
		local actor = self.actor
		if not actor or world.get(actor, "Animation", "clip") ~= self.clip then
			world.destroy(self.entity)
		elseif world.get(actor, "Animation", "time") >= self.hold then
			body.play(actor, "idle", SETTLE)
			world.destroy(self.entity)
		end
	end,
}
