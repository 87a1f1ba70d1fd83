--!strict
-- The Rime Serpent's body. Its segments ride the trail of the head, and close up when one is shot off.
-- A `Joint` cannot do this: the links behind a lost one fly free.

type Spine = { entity: Entity, head: Entity?, trail: { vector }, segments: { Entity }, places: { number }, ripple: number, clock: number }

-- Segments at the start, and after it grows back for the last phase.
local COUNT, REGROWN = 14, 11
-- Units from the head to the first segment, from each segment to the next, and between the points of the trail.
local NECK, SPACING, STEP = 3, 2.3, 1
local POINTS = math.ceil((NECK + COUNT * SPACING) / STEP) + 3
-- Units a second at which a gap closes, and at which the body grows.
local CLOSING, GROWING = 4, 16
-- What the head loses with each segment.
local WOUND = 7
-- Seconds that an order to fire, or death, takes to pass from one segment to the next.
local BEAT = 0.13

local function pointAt(trail: { vector }, distance: number): vector
	local place = math.max(distance, 0) / STEP + 1
	local near = trail[math.floor(place)]
	return near + (trail[math.floor(place) + 1] - near) * (place % 1)
end

--- New segments start on the last one, and slide back to their places.
local function grow(self: Spine, count: number)
	for index = #self.segments + 1, count do
		self.places[index] = self.places[index - 1] or NECK
		self.segments[index] = world.spawn("glacier-serpent-segment", {
			position = pointAt(self.trail, self.places[index]),
			components = { { type = "Transform", scale = 1.15 - 0.4 * (index / count) * (index / count) } },
		})
	end
	self.ripple = COUNT + 1
end

local function shed(self: Spine)
	for index = #self.segments, 1, -1 do
		if not world.exists(self.segments[index]) then
			table.remove(self.segments, index)
			table.remove(self.places, index)
			if self.head then
				world.hurt(self.head, WOUND)
			end
		end
	end
end

local function follow(self: Spine, head: vector, dt: number)
	local trail = self.trail
	while vector.magnitude(head - trail[1]) >= STEP do
		table.insert(trail, 1, trail[1] + vector.normalize(head - trail[1]) * STEP)
		table.remove(trail)
	end
	local lead = vector.magnitude(head - trail[1])
	for index, segment in self.segments do
		local place = self.places[index]
		place += math.clamp(NECK + (index - 1) * SPACING - place, -CLOSING * dt, GROWING * dt)
		self.places[index] = place
		local along = pointAt(trail, place - lead - 1) - pointAt(trail, place - lead + 1)
		world.set(segment, "Transform", "rotation", vector.create(0, math.deg(math.atan2(-along.x, -along.z)), 0))
		-- A velocity, not a position, so that whatever leads its target can see where the segment is going.
		world.set(segment, "LinearVelocity", "velocity", (pointAt(trail, place - lead) - world.position(segment)) / dt)
	end
end

local function passOn(self: Spine, isAlive: boolean)
	if isAlive and self.ripple <= #self.segments then
		world.signal("vent", self.segments[self.ripple])
		self.ripple += 1
	elseif not isAlive and #self.segments > 0 then
		-- The fight is won, so it leaves no shots behind.
		world.set(self.segments[1], "TargetHandler", "onDestroy", { { prefab = "glacier-shatter-large" } })
		world.hurt(self.segments[1], 1000)
	elseif not isAlive then
		world.destroy(self.entity)
	end
end

return {
	properties = {
		head = { type = "entity" },
		trail = { type = "list" },
		segments = { type = "list" },
		places = { type = "list" },
		ripple = COUNT + 1,
		clock = 0,
	},

	spawn = function(self: Spine)
		self.head = (world.about(self.entity) :: any).owner
		local start = world.position(self.entity)
		for index = 1, POINTS do
			self.trail[index] = start - vector.create(0, 0, (index - 1) * STEP)
		end
		grow(self, COUNT)
	end,

	update = function(self: Spine, dt: number)
		shed(self)
		local isAlive = world.exists(self.head)
		follow(self, if isAlive then world.position(self.head :: Entity) else self.trail[1], dt)
		self.clock += dt
		if self.clock >= BEAT then
			self.clock = 0
			passOn(self, isAlive)
		end
	end,

	signal = function(self: Spine, name: string)
		if name == "serpent-ripple" then
			self.ripple = 1
		elseif name == "blizzard" and world.exists(self.head) then
			grow(self, REGROWN)
		end
	end,
}
