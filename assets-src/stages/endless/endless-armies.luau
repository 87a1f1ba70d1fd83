--!strict
-- What the endless mode deals from: the waves, boss and music of each stage.

type Group = {
	prefab: string,
	--- Seconds into the wave.
	time: number,
	count: number,
	interval: number,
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

--- A boss has a `name` if its own scripts look for it by one.
type Army = { music: string, bossMusic: string, boss: { prefab: string, position: vector?, name: string? }, waves: { Wave } }

local function wave(seconds: number, ...: Group): Wave
	return { seconds = seconds, groups = { ... } }
end

local function grid(seconds: number, prefab: string): Wave
	return { seconds = seconds, isGrid = true, groups = { { prefab = prefab, time = 0, count = 1, interval = 0 } } }
end

--- A file that follows a path, by default the prefab's own.
local function stream(time: number, prefab: string, count: number, interval: number, path: string?): Group
	return { prefab = prefab, time = time, count = count, interval = interval, path = path }
end

--- A row from `left` to `right`, which starts at `z`, above the picture.
local function row(time: number, prefab: string, count: number, interval: number, left: number, right: number, z: number): Group
	local step = (right - left) / math.max(count - 1, 1)
	return { prefab = prefab, time = time, count = count, interval = interval, position = vector.create(left, 0, z), step = step }
end

local armies: { Army } = {
	{
		music = "stage-theme",
		bossMusic = "boss-theme",
		boss = { prefab = "carrier" },
		waves = {
			grid(16, "outpost-grid"),
			grid(18, "outpost-grid-diving"),
			grid(22, "outpost-grid-armoured"),
			grid(12, "outpost-swarm"),
			wave(8, stream(0, "diver-stream", 10, 0.3), stream(3, "diver-stream", 10, 0.3, "snake")),
			wave(8, stream(0, "beetle-stream", 12, 0.28), stream(2, "jelly-stream", 7, 0.45)),
			wave(10, row(0, "warden-heavy", 2, 0, -8, 8, -22), stream(2, "diver-stream", 12, 0.28, "coil")),
			wave(8, row(0, "outpost-sentry", 2, 0, -9.4, 4.4, -18), stream(1, "diver-stream", 10, 0.3, "loop")),
			wave(10, row(0, "outpost-windmill", 2, 2, -8.5, 8.5, -21)),
		},
	},
	{
		music = "cloudreach-theme",
		bossMusic = "cloudreach-boss-theme",
		boss = { prefab = "leviathan" },
		waves = {
			grid(16, "endless-grid-cloudreach"),
			wave(10, row(0, "splitter", 3, 1.2, -8, 8, -20)),
			wave(10, row(0, "wrapper", 6, 0.55, -12, -12, -21), row(2, "wrapper-left", 6, 0.55, 12, 12, -20)),
			wave(9, row(0, "balloonist", 2, 0, -7, 7, -20), stream(0, "cloudreach-kite-stream", 14, 0.25, "cloudreach-slalom")),
			wave(11, row(0, "wrapper-laden", 3, 1.2, -12, -12, -20), stream(3, "cloudreach-kite-stream", 10, 0.25, "cloudreach-plunge")),
		},
	},
	{
		music = "forge-theme",
		bossMusic = "forge-boss-theme",
		boss = { prefab = "forgemaster" },
		waves = {
			grid(18, "endless-grid-forge"),
			wave(10, row(0, "bulwark", 3, 0.3, -7, 7, -19), stream(2, "forge-saw", 10, 0.28)),
			wave(8, row(0, "forge-boulder-rolling", 5, 0.4, -12, 12, -20), row(0.4, "mine", 4, 0.4, -9, 9, -19)),
			wave(10, row(0, "tug", 1, 0, -4, -4, -20), stream(2, "forge-saw", 10, 0.28, "forge-cog")),
			wave(12, row(0, "forge-foreman", 1, 0, -7, -7, -23), row(2, "tug-minelayer", 1, 0, 0, 0, -20)),
		},
	},
	{
		music = "glacier-theme",
		bossMusic = "glacier-boss-theme",
		boss = { prefab = "glacier-serpent", position = vector.create(3, 0, -24), name = "serpent" },
		waves = {
			grid(16, "endless-grid-glacier"),
			wave(10, row(0, "sniper", 3, 0.9, -10, 10, -26), stream(2, "glacier-flake-whirling", 10, 0.3)),
			wave(10, row(0, "glacier-prism-adrift", 3, 0.8, -9, 9, -19)),
			wave(8, row(0, "borer", 5, 0.5, -12, 12, -26)),
			wave(8, stream(0, "glacier-flake-whirling", 16, 0.25, "glacier-gust"), row(2, "borer", 2, 1, -12, 12, -26)),
		},
	},
	{
		music = "hive-theme",
		bossMusic = "queen-theme",
		boss = { prefab = "queen" },
		waves = {
			grid(16, "endless-grid-hive"),
			wave(9, row(0, "egg", 5, 0.15, -12, 12, -19)),
			wave(12, row(0, "brood-carrier", 2, 1.5, -9, 9, -21)),
			wave(11, row(0, "weaver", 1, 0, -15, -15, -21), stream(2, "gnat-stream", 16, 0.2, "hive-ripple")),
			wave(7, stream(0, "gnat-stream", 14, 0.2), stream(2, "gnat-stream", 14, 0.16, "hive-plunge")),
		},
	},
}

return armies
