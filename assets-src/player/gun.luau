--!strict
-- Sets a ship's weapon from its own gun and its pickups. A timed effect can only set a field to a fixed
-- value, so the pickups raise `double` and `rapid` here, and each ship keeps its own shots and rhythm.

type Gun = { entity: Entity, single: string, twin: string, cooldown: number, double: boolean, rapid: boolean }

local RAPID_SHARE = 0.58

return {
	properties = { single = "", twin = "", cooldown = 1, double = false, rapid = false },

	update = function(self: Gun)
		if world.has(self.entity, "Weapon") then
			world.set(self.entity, "Weapon", "pattern", if self.double then self.twin else self.single)
			world.set(self.entity, "Weapon", "cooldown", if self.rapid then self.cooldown * RAPID_SHARE else self.cooldown)
		end
	end,
}
