--!strict
-- Swings one of the Forgemaster's hammers: it marks where the nearest player is, rears, strikes that spot and lies there to be shot.
-- It moves by `LinearVelocity`, so that the autopilot sees it coming.

local body = require("motion/body")

type Hammer = { entity: Entity, home: vector, lag: number, rest: number, clock: number, isWorking: boolean, mark: vector }

-- Seconds into a swing at which each stage of it ends.
local REARED, LANDED, LIFTED, HOME = 1.05, 1.55, 2.9, 3.7
local REAR = vector.create(0, 3.5, -1)
-- The marks stop short of the field's edge, so that there is always room to back away.
local NEAREST, FARTHEST = 8, 2
-- Difficulty scales only weapons by itself.
local RESTS: { [string]: number } = { easy = 1.4, normal = 1, hard = 0.3 }

local function pause(self: Hammer): number
	return self.rest * RESTS[world.level().difficulty]
end

local function nearestPlayer(from: vector): vector
	local nearest, least = vector.zero, math.huge
	for _, player in world.players() do
		local at = if player.entity and player.lives > 0 then world.position(player.entity) else nil
		if at and vector.magnitude(at - from) < least then
			nearest, least = at, vector.magnitude(at - from)
		end
	end
	return nearest
end

local function aim(self: Hammer)
	local at = nearestPlayer(world.position(self.entity))
	self.mark = vector.create(at.x, 0, math.clamp(at.z, FARTHEST, NEAREST))
	world.spawn("forge-mark", { position = self.mark })
end

--- Where the hammer is bound, in its parent's space, and when it is due there.
local function goal(self: Hammer, position: vector): (vector, number)
	local mark = self.mark - (world.position(self.entity) - position)
	if self.clock < 0 then
		return self.home, self.clock
	elseif self.clock < REARED then
		return self.home + REAR, REARED
	elseif self.clock < LIFTED then
		return mark, LANDED
	end
	return self.home, HOME
end

return {
	properties = { home = vector.zero, lag = 0, rest = 8.5, clock = -1, isWorking = false, mark = vector.zero },

	signal = function(self: Hammer, name: string)
		if name == "forge-vent" then
			self.isWorking = false
		elseif name == "forge-stoke" then
			self.isWorking = true
			self.rest -= 1.5
			if self.clock < 0 then
				self.clock = -1 - self.lag * (HOME + pause(self))
			end
		end
	end,

	update = function(self: Hammer, dt: number)
		local transform, motion = world.Transform(self.entity), world.LinearVelocity(self.entity)
		if not (transform and motion) then
			return
		end
		local before = self.clock
		if self.isWorking or before >= 0 then
			self.clock += dt
		end
		if before < 0 and self.clock >= 0 then
			aim(self)
			body.play(self.entity, "rear", 0.2)
		elseif before < REARED and self.clock >= REARED then
			body.play(self.entity, "smite", 0.1)
		elseif before < LANDED and self.clock >= LANDED then
			world.spawn("forge-impact", { position = self.mark })
			world.shake(0.55)
		elseif before < LIFTED and self.clock >= LIFTED then
			body.play(self.entity, "glow", 0.4)
		elseif self.clock >= HOME then
			self.clock = -pause(self)
		end
		local place, due = goal(self, transform.position)
		motion.velocity = (place - transform.position) / math.max(due - self.clock, dt)
	end,
}
