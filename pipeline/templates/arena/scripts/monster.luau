--!strict
-- Grows out of the ground, and goes for the nearest hero. Prefabs and states set the properties.

local plane = require("./plane")

type Monster = { entity: Entity, speed: number, turnRate: number, range: number, flies: boolean }

local WALKERS = 1
local SIGHT = 4
local SECONDS_TO_GROW = 0.7
local SAFE_DISTANCE = 9
local DETOURS = { 0, 35, -35, 70, -70, 110, -110 }

--- A place that is clear of walls and heroes, and not much further from them than they can see.
local function findPlace(): vector
	local size = world.level().field - vector.create(8, 0, 8)
	local place = vector.zero
	for _ = 1, 40 do
		place = vector.create(math.random() - 0.5, 0, math.random() - 0.5) * size
		local way = plane.toHero(place)
		local distance = if way then vector.magnitude(way) else SAFE_DISTANCE
		if distance >= SAFE_DISTANCE and distance < 2 * SAFE_DISTANCE and #world.overlap(place, 1.2, SIGHT) == 0 then
			break
		end
	end
	return place
end

--- The heading nearest to `wanted` that has no wall just ahead.
local function avoidWalls(position: vector, wanted: number, reach: number): number
	for _, detour in DETOURS do
		if not world.raycast(position, position + plane.direction(wanted + detour) * reach, SIGHT) then
			return wanted + detour
		end
	end
	return wanted
end

--- A push away from its neighbours, so that a crowd does not melt into one.
local function elbowRoom(entity: Entity, position: vector): vector
	local push = vector.zero
	for _, other in world.overlap(position, 0.9, WALKERS) do
		local away = position - world.position(other)
		if other ~= entity and not world.has(other, "Wall") and away ~= vector.zero then
			push += vector.normalize(away) * 2.5
		end
	end
	return push
end

return {
	properties = {
		speed = { type = "number", default = 3, min = 0 },
		-- Degrees a second.
		turnRate = { type = "number", default = 300, min = 0 },
		-- It stops this far from a hero whom it can see.
		range = { type = "number", default = 0, min = 0 },
		flies = false,
	},

	spawn = function(self: Monster)
		if world.position(self.entity) == vector.zero then
			world.set(self.entity, "Transform", "position", findPlace())
			world.spawn("mist", { position = world.position(self.entity) })
		end
	end,

	update = function(self: Monster, dt: number)
		local transform = assert(world.Transform(self.entity))
		local position = transform.position
		local way = plane.toHero(position) or -position
		local distance = vector.magnitude(way)
		local wanted = plane.heading(way)
		if transform.scale < 1 then
			transform.scale = math.min(1, transform.scale + dt / SECONDS_TO_GROW)
			transform.rotation = vector.create(0, wanted, 0)
			return
		end

		local seesHero = self.flies or world.raycast(position, position + way, SIGHT) == nil
		if not seesHero then
			wanted = avoidWalls(position, wanted, math.min(distance, 4))
		end
		local turn = (wanted - transform.rotation.y + 180) % 360 - 180
		local heading = transform.rotation.y + math.clamp(turn, -self.turnRate * dt, self.turnRate * dt)
		transform.rotation = vector.create(0, heading % 360, 0)

		local speed = if seesHero and distance < self.range then 0 else self.speed
		local velocity = plane.direction(heading) * speed + elbowRoom(self.entity, position)
		world.set(self.entity, "LinearVelocity", "velocity", velocity)
		if world.has(self.entity, "Weapon") then
			world.set(self.entity, "Weapon", "enabled", seesHero)
		end
	end,
}
