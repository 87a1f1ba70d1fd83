--!strict
-- What the endless mode deals from: the waves, boss and music of each stage.

type Group = {
	prefab: string,
	--- Seconds into the wave.
	time: number?,
	count: number?,
	interval: number?,
	--- Without one, the prefab or its path decides.
	position: vector?,
	--- Units to the right from each to the next.
	step: number?,
	path: string?,
}

type Wave = {
	--- How long it has the field to itself, at no pressure.
	seconds: number,
	--- Whether it fills the field, so that two such cannot share it.
	isGrid: boolean?,
	groups: { Group },
}

type Army = { music: string, bossMusic: string, boss: Group, waves: { Wave } }

local function at(x: number, z: number): vector
	return vector.create(x, 0, z)
end

local function wave(seconds: number, ...: Group): Wave
	return { seconds = seconds, groups = { ... } }
end

local function grid(seconds: number, group: Group): Wave
	return { seconds = seconds, isGrid = true, groups = { group } }
end

local armies: { Army } = {
	{
		music = "stage-theme",
		bossMusic = "boss-theme",
		boss = { prefab = "carrier" },
		waves = {
			grid(16, { prefab = "outpost-grid" }),
			grid(18, { prefab = "outpost-grid-diving" }),
			grid(24, { prefab = "outpost-grid-armoured" }),
			grid(12, { prefab = "outpost-swarm" }),
			wave(8, { prefab = "diver-stream", count = 10, interval = 0.3 }, { prefab = "diver-stream", time = 3, count = 10, interval = 0.3, path = "snake" }),
			wave(8, { prefab = "beetle-stream", count = 12, interval = 0.28 }, { prefab = "jelly-stream", time = 2, count = 7, interval = 0.45 }),
			wave(10, { prefab = "warden-heavy", count = 2, position = at(-8, -22), step = 16 }, { prefab = "diver-stream", time = 2, count = 12, interval = 0.28, path = "coil" }),
			wave(8, { prefab = "outpost-sentry", count = 2, position = at(-9.4, -18), step = 13.8 }, { prefab = "diver-stream", time = 1, count = 10, interval = 0.3, path = "loop" }),
			wave(10, { prefab = "outpost-windmill", count = 2, interval = 2, position = at(-8.5, -21), step = 17 }),
		},
	},
}

return armies
