--!strict
-- What a hero does beyond walking, dashing and firing, which its components see to.

local plane = require("./plane")

type Hero = { entity: Entity, safeFor: number }

local SAFE_SECONDS = 1.2

return {
	properties = { safeFor = 0 },

	update = function(self: Hero, dt: number)
		local player = world.playerOf(self.entity)
		local position = world.position(self.entity)

		-- After a hit it blinks, and nothing hurts it.
		self.safeFor = math.max(0, self.safeFor - dt)
		world.set(self.entity, "Health", "invulnerable", self.safeFor > 0)
		world.set(self.entity, "MeshRenderer", "tint", if self.safeFor % 0.4 > 0.2 then "#ff6060" else "#ffffff")

		local move = world.axis("move", player)
		if move ~= vector.zero and not world.held("aim", player) then
			world.set(self.entity, "Transform", "rotation", vector.create(0, plane.heading(move), 0))
		end

		if world.get(self.entity, "PlayerControl", "dashing") > 0 then
			world.spawn("afterglow", { position = position + vector.create(0, 1, 0) })
		end

		if world.pressed("flare", player) and world.value("canFlare") then
			world.setValue("light", 0)
			world.spawn("flare", { position = position + vector.create(0, 1, 0) })
			world.shake(0.6)
		end
	end,

	hit = function(self: Hero)
		if self.safeFor == 0 then
			self.safeFor = SAFE_SECONDS
			world.sound("ouch")
			world.shake(0.4)
		end
	end,
}
