--!strict
-- The clips of the Queen's body, wings and claws. Each of her eight attacks has a warning of its own.

local rig = require("./rig")
local v = vector.create

local motion = {}

local GAPING = { mandible = { turn = v(0, 0, -48) } }
local CROWNED = { crown = { move = v(0, 0, 3), turn = v(-18, 0, 0), size = v(1.7, 1.5, 1.5) } }
local SPLAYED = { foreleg = { turn = v(0, -25, 30) }, hindleg = { turn = v(0, -25, -25) } }

--- The abdomen, bent by the same degrees at each of its joints.
local function curled(turn: vector)
	return { abdomen = { turn = turn }, belly = { turn = turn }, sting = { turn = turn } }
end

--- Her whole body, wrung to her left.
local function twisted(degrees: number)
	return rig.all(curled(v(0, 0, -degrees / 2)), { thorax = { turn = v(0, 0, degrees) }, head = { turn = v(0, 0, degrees / 2) } })
end

local function swollen(size: number)
	return { abdomen = { size = v(size, 1, size) }, sting = { size = v(1 / size, 1, 1 / size) } }
end

function motion.body()
	local looming = rig.all(curled(v(-50, 0, 0)), { thorax = { turn = v(-12, 0, 0) }, sting = { size = v(2, 2.4, 2) } })
	local glaring = rig.all(GAPING, { thorax = { move = v(0, -5, 0) }, head = { turn = v(14, 0, 0), size = v(1.45, 1.35, 1.4) } })
	local folded = rig.all(rig.partly(SPLAYED, -1), { thorax = { move = v(0, 0, -6), size = v(0.72, 0.72, 0.72) }, head = { turn = v(-30, 0, 0) } })

	rig.sway("idle", 2.4, {
		thorax = { move = v(0, 0, 1.2), turn = v(0, 3, 0) },
		abdomen = { turn = v(0, 0, 5), size = v(1.04, 1, 1.04), lag = 0.15 },
		belly = { turn = v(4, 0, 7), lag = 0.3 },
		sting = { turn = v(10, 0, 10), lag = 0.45 },
		head = { turn = v(0, 0, -7) },
		mandible = { turn = v(0, 0, 9), beats = 2 },
		foreleg = { turn = v(0, 0, 10), beats = 2 },
		hindleg = { turn = v(0, 0, -10), beats = 2 },
	})
	rig.attack("arrows", 0.9, glaring, {
		thorax = { move = v(0, 3, 0) },
		head = { move = v(0, 4, 0), turn = v(-8, 0, 0) },
		mandible = { turn = v(0, 0, 10) },
	})
	rig.attack("halo", 0.9, rig.all(CROWNED, { head = { turn = v(-14, 0, 0) } }), rig.all(rig.partly(CROWNED, 1.7), SPLAYED))
	rig.attack("sting", 0.9, looming, rig.all(rig.partly(looming, 1.15), GAPING, { thorax = { move = v(0, 4, 0) } }))
	rig.once("rose-wind", rig.windUp(0.9, twisted(26)))
	rig.sway("rose", 1.2, {
		thorax = { turn = v(0, 6, 20), lag = 0.25 },
		abdomen = { turn = v(0, 0, -14), lag = 0.35 },
		belly = { turn = v(0, 0, -16), lag = 0.45 },
		head = { turn = v(0, 0, 14), lag = 0.3 },
	}, rig.partly(CROWNED, 0.5))
	rig.attack("comb", 0.9, rig.all(swollen(1.55), curled(v(-12, 0, 0))), rig.all(swollen(0.8), SPLAYED, GAPING))
	rig.attack("spores", 0.9, rig.all(GAPING, SPLAYED, curled(v(-22, 0, 0)), { thorax = { turn = v(32, 0, 0) } }), {
		thorax = { move = v(0, 3, 0), turn = v(-14, 0, 0) },
		mandible = { turn = v(0, 0, -70) },
	})
	rig.attack("lotus", 0.9, folded, rig.all(CROWNED, GAPING, SPLAYED, { thorax = { move = v(0, 0, 4), size = v(1.12, 1.12, 1.12) } }))
	rig.once("galaxy-wind", rig.windUp(0.9, rig.all(twisted(-42), SPLAYED)))
	rig.sway("galaxy", 1.8, { thorax = { spin = v(0, 0, 360) } }, rig.all(CROWNED, SPLAYED, curled(v(0, 0, -18))))
	rig.sway("reel", 0.3, { head = { turn = v(0, 10, 16) }, thorax = { turn = v(0, 4, 0) }, belly = { turn = v(0, 0, 14) } }, rig.all(GAPING, SPLAYED, {
		thorax = { turn = v(6, 0, 0) },
		head = { turn = v(14, 0, 0) },
	}))
end

--- A turn of a right-hand limb, for a limb on either side.
local function turn(side: number, drop: number, sweep: number): vector
	return v(0, drop, sweep) * side
end

function motion.wing(side: number)
	local function flap(name: string, seconds: number, degrees: number, about: any?)
		rig.sway(name, seconds, { fore = { turn = turn(side, degrees, 3) }, hind = { turn = turn(side, degrees, 3), lag = 0.12 } }, about)
	end
	local raised = { fore = { turn = turn(side, -52, -18) }, hind = { turn = turn(side, -42, -14) } }
	local swept = { fore = { turn = turn(side, 0, 22) }, hind = { turn = turn(side, 0, 30) } }

	rig.frames(0, 0, 1)
	flap("beat", 0.9, 15)
	rig.once("gust-wind", rig.windUp(0.7, raised))
	flap("gust", 0.32, 26, swept)
	rig.frames(1, 1, 1)
	flap("blaze", 0.5, 18)
	rig.attack("lance", 0.7, raised, swept)
	rig.once("unfurl", {
		rig.key(0, rig.all(raised, { fore = { size = vector.one * 0.1 }, hind = { size = vector.one * 0.1 } }), "easeOut"),
		rig.key(0.8, {}),
	})
end

function motion.claw(side: number)
	local raised = { arm = { turn = turn(side, -22, -26) }, scythe = { turn = turn(side, 0, -50), size = vector.one * 1.2 } }
	local crossed = { arm = { turn = turn(side, 0, 24) }, scythe = { turn = turn(side, 0, 22), size = vector.one * 1.2 } }

	rig.sway("flex", 1.6, { arm = { turn = turn(side, 0, 5) }, scythe = { turn = turn(side, 0, -9), lag = 0.2 } })
	rig.once("raise", rig.windUp(0.7, raised))
	rig.once("slash", { rig.key(0, raised, "easeOut"), rig.key(0.35, crossed), rig.key(0.55, crossed), rig.key(1.2, {}) })
end

return motion
