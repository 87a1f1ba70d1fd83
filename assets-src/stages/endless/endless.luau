--!strict
-- The endless mode. A round is a run of waves, mostly from one army, and then that army's boss.
-- Pressure grows with time: waves come sooner, until they overlap each other and the boss.

local armies = require("./endless-armies")

local TICKS = 60
local WAVES_IN_A_ROUND = 6
--- Pressure is 1 at the start, and doubles in this many seconds.
local DOUBLING_TIME = 150
local MAX_PRESSURE = 12
--- Dealing waits while this many things can be hit, shots included.
local MAX_TARGETS = 330
--- Whatever a wave leaves behind is gone after this many seconds.
local WAVE_LIFE = 45
--- Seconds that a boss has the field to itself, at no pressure.
local BOSS_TIME = 90
--- How much more slowly waves come while a boss is there.
local BOSS_RESPITE = 4
--- How much sooner waves come for each player beyond the first.
local PARTNER_PACE = 0.3
local PICKUP_INTERVAL = 21

local PICKUPS = { "pickup-double", "pickup-spread", "pickup-shield", "pickup-rapid", "pickup-laser", "pickup-homing", "pickup-overdrive" }
local BELTS = { "outpost-quays", "outpost-solar-farm" }

--- A wave that still has groups to send. `side` is -1 when it is mirrored.
type Deal = { army: number, wave: number, side: number, age: number }

type Director = {
	round: number,
	army: number,
	phase: string,
	wavesLeft: number,
	--- Seconds until the next wave, or the next phase.
	wait: number,
	lastWave: number,
	boss: Entity?,
	deals: { Deal },
	--- The armies that have not had a round since all last did.
	unplayed: { number },
}

local function pressure(): number
	return math.min(math.pow(2, world.level().tick / (DOUBLING_TIME * TICKS)), MAX_PRESSURE)
end

local function randomSide(): number
	return math.random(0, 1) * 2 - 1
end

local function drop(pickup: string)
	world.spawn(pickup, { position = vector.create(math.random(-9, 9), 0, -19) })
end

--- What starts outside the field and never enters it is missed by `AutoDestroy.outside`.
local function sweepStrays()
	for _, entity in world.query("AutoDestroy") do
		if vector.magnitude(world.position(entity)) > 200 then
			world.destroy(entity)
		end
	end
end

--- A grid cannot land and end the run here: it leaves when its time is up.
local function tameGrid(entity: number)
	local formation = world.Formation(entity)
	if not formation then
		return
	end
	world.add(entity, "Formation", { landing = 1000, fireInterval = formation.fireInterval / math.sqrt(pressure()) })
	world.add(entity, "StateMachine", {
		states = {
			{ name = "march", transitions = { { to = "leave", after = 26 } } },
			{ name = "leave", components = {
				{ type = "LinearVelocity", acceleration = vector.create(0, 0, -9), drag = 0 },
				{ type = "AutoDestroy", lifeTime = 29 },
			} },
		},
	})
end

local function startOf(group: any, copy: number, side: number): vector?
	local row = group.row
	if not row then
		return nil
	end
	local step = (row.right - row.left) / math.max(group.count - 1, 1)
	return (vector.create(row.left, 0, row.z) + vector.create(step * copy, 0, 0)) * vector.create(side, 1, 1)
end

local function send(group: any, copy: number, side: number, isGrid: boolean)
	local entity = world.spawn(group.prefab, {
		position = startOf(group, copy, side),
		name = if isGrid then "grid" else nil,
		components = { { type = "PathFollower", path = group.path, mirror = side < 0 } },
	})
	local weapon, expiry = world.Weapon(entity), world.AutoDestroy(entity)
	-- Streams that hold their fire in the campaign take it up, one by one.
	if weapon and not weapon.enabled then
		weapon.enabled = math.random() < pressure() - 1
	end
	if not expiry or expiry.lifeTime == 0 then
		world.add(entity, "AutoDestroy", { lifeTime = WAVE_LIFE })
	end
	if isGrid then
		tameGrid(entity)
	end
end

--- Sends what is due of a wave, and returns whether more is to come.
local function advance(deal: Deal): boolean
	local wave, goesOn = armies[deal.army].waves[deal.wave], false
	for _, group in wave.groups do
		for copy = 0, group.count - 1 do
			local due = math.round((group.time + group.interval * copy) * TICKS)
			if due == deal.age then
				send(group, copy, deal.side, wave.isGrid)
			end
			goesOn = goesOn or due > deal.age
		end
	end
	deal.age += 1
	return goesOn
end

local function dealWave(self: Director)
	local army = if math.random() < 0.3 then math.random(math.min(self.round, #armies)) else self.army
	local index = math.random(#armies[army].waves)
	local wave = armies[army].waves[index]
	-- A wave that does not suit is passed over, and the next tick draws again.
	if index == self.lastWave or (wave.isGrid and (world.find("grid") or self.phase == "boss")) or #world.query("TargetHandler") > MAX_TARGETS then
		return
	end
	table.insert(self.deals, { army = army, wave = index, side = randomSide(), age = 0 })
	local pace = pressure() * (1 + PARTNER_PACE * (world.level().players - 1))
	self.lastWave, self.wait = index, wave.seconds / pace * (if self.phase == "boss" then BOSS_RESPITE else 1)
	self.wavesLeft -= 1
end

local function beginRound(self: Director)
	if #self.unplayed == 0 then
		for army = 1, #armies do
			self.unplayed[army] = army
		end
	end
	-- One of the next two, so that the hardest bosses come late.
	self.army = table.remove(self.unplayed, if self.round == 0 then 1 else math.random(math.min(#self.unplayed, 2))) or 1
	self.round += 1
	self.phase, self.wavesLeft, self.wait = "waves", math.round(WAVES_IN_A_ROUND * pressure()), 1
	world.setValue("round", self.round)
	world.message("ROUND {round}")
	world.sound("wave")
	world.music(armies[self.army].music)
	world.spawn("outpost-bunkers")
end

local function warn(self: Director)
	self.phase, self.wait = "warning", 3
	world.message("WARNING")
	world.sound("alarm")
	world.music(nil)
	world.signal("bunkers-down")
end

local function sendBoss(self: Director)
	local army = armies[self.army]
	self.phase, self.wait = "boss", BOSS_TIME / math.sqrt(pressure())
	self.boss = world.spawn(army.boss, { position = army.bossPosition, name = army.bossName })
	world.music(army.bossMusic)
end

local function rest(self: Director)
	self.phase, self.wait = "rest", 4
	world.music(nil)
	world.signal("belt-ends")
	world.spawn(BELTS[self.round % #BELTS + 1], { position = vector.create(0, 0, -80) })
	-- It carries a life.
	world.spawn("saucer", { components = { { type = "PathFollower", mirror = randomSide() < 0 } } })
end

return {
	properties = {
		round = 0,
		army = 1,
		phase = "rest",
		wavesLeft = 0,
		wait = 0,
		lastWave = 0,
		boss = { type = "entity" },
		deals = { type = "list" },
		unplayed = { type = "list" },
	},

	update = function(self: Director, dt: number)
		local level = world.level()
		if level.outcome ~= "running" then
			return
		elseif level.tick % (PICKUP_INTERVAL * TICKS) == 5 * TICKS then
			drop(PICKUPS[math.random(#PICKUPS)])
			sweepStrays()
		end
		local isFieldClear = level.isSpent and #self.deals == 0
		for index = #self.deals, 1, -1 do
			if not advance(self.deals[index]) then
				table.remove(self.deals, index)
			end
		end

		self.wait -= dt
		if self.phase == "waves" and isFieldClear then
			self.wait = math.min(self.wait, 0.6)
		elseif self.phase == "boss" and not world.exists(self.boss) then
			rest(self)
		end
		if self.wait > 0 then
			return
		elseif self.phase == "rest" then
			beginRound(self)
		elseif self.phase == "warning" then
			sendBoss(self)
		elseif self.phase == "boss" or self.wavesLeft > 0 then
			dealWave(self)
		elseif not world.find("grid") then
			warn(self)
		end
	end,
}
