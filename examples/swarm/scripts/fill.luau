--!strict
-- Lays out a spiral of sprites, a few thousand a tick, and puts each in both systems.
-- The level `swarm` has systems that loop, and `swarm-bulk` the same by whole columns.

local TOTAL = 30000
local PER_TICK = 3000
local GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

type Self = { made: number }

return {
	properties = { made = 0 },

	update = function(self: Self)
		local isBulk = world.level().name == "swarm-bulk"
		for index = self.made + 1, math.min(self.made + PER_TICK, TOTAL) do
			local share, angle = math.sqrt(index / TOTAL), index * GOLDEN_ANGLE
			local outward = vector.create(math.cos(angle), 0, math.sin(angle))
			local tint = string.format("#%02x%02xff", 40 + 215 * share, 230 - 170 * share)
			local mote = world.spawn("mote", { components = { { type = "Sprite", tint = tint } } })
			world.join(mote, if isBulk then "bulk-oscillator" else "oscillator", {
				home = outward * share * vector.create(20, 0, 11.5),
				reach = outward * 0.9,
				phase = share * 14 + math.sin(angle * 3),
			})
			world.join(mote, if isBulk then "bulk-rotator" else "rotator", { speed = 360 * world.random() - 180 })
			self.made = index
		end
	end,
}
