--!strict
-- The Queen's models. All are drawn in her body's cells, so they fit together at `JOINTS`.

local kit = require("./kit")
local hive = require("./hive")
local motion = require("./queen-motion")
local rig = require("./rig")
local v = vector.create

local queen = {}

--- The origins of her right-hand limbs.
local JOINTS = { wing = v(36, -2, 4), claw = v(23, 26, 0), sac = v(20, -30, 0) }

export type Skin = { shell: { number }, plate: { number }, trim: { number }, light: { number } }

--- Royal violet, ivory and gold.
function queen.armoured(): Skin
	return {
		shell = kit.ramp("#38187c", "#a868f8", 5),
		plate = kit.ramp("#7868a0", "#f0e4d4", 4),
		trim = kit.ramp("#c88818", "#fff078", 4, "metal", 0.5),
		light = kit.ramp("#40c818", "#e8ff88", 3, "glow", 0.7),
	}
end

--- What is under the armour: emerald and black, lit from within.
function queen.moulted(): Skin
	return {
		shell = kit.ramp("#083840", "#28d8a0", 5),
		plate = kit.ramp("#201838", "#7868b8", 4, "metal", 0.5),
		trim = kit.ramp("#48b820", "#e0ff70", 4, "glow", 0.4),
		light = kit.ramp("#40d8ff", "#f0ffff", 3, "glow", 0.8),
	}
end

local WIDTHS = { 7, 11, 13.5, 14, 11.5 }

--- Some of the abdomen's segments, counted from the sting.
local function segments(skin: Skin, first: number, last: number, frame: number)
	for segment = first, last do
		local width = WIDTHS[segment]
		local y = -45 + segment * 6.5
		hive.blob(v(0, y, 0), v(width, 6.5, width * 0.62), function(within: vector, cell: vector): number?
			if math.abs(within.x - 0.55) < 0.13 and math.abs(within.y) < 0.3 then
				return skin.light[(segment + frame) % 3 + 1]
			end
			return if within.y > 0.42 or cell.x < 1 then kit.shade(skin.trim, within.z + 0.2) else kit.shade(skin.shell, within.z)
		end)
		hive.limb(v(0, y, width * 0.6), v(0, y - 1, width * 0.6 + 3), v(0, y - 4, width * 0.6 + 4), 1.6, 0.6, skin.plate)
	end
end

local function thorax(skin: Skin, frame: number)
	hive.blob(v(0, 1, 1), v(11, 13, 7.5), hive.domed(skin.shell))
	hive.blob(v(9.5, 1, 4), v(5.5, 8, 4.5), function(within: vector, cell: vector): number?
		return if cell.y % 5 == 3 then skin.trim[2] else kit.shade(skin.plate, within.z + 0.1)
	end)
	hive.blob(v(0, -2, 8), v(5.6, 6.6, 2), hive.domed(skin.trim))
	hive.blob(v(0, -2, 9), v(3.2, 4.2, 2.6) + vector.one * (frame % 2 * 0.5), hive.domed(skin.light))
end

local function crown(skin: Skin)
	local brow = v(0, 18, 6)
	for spike = 0, 3 do
		local way = v(math.sin(spike * 0.52), -math.cos(spike * 0.52), 0)
		local tip = brow + way * (12 + spike * 2) + v(0, 0, 10 - spike)
		hive.limb(brow, brow + way * 10 + v(0, 0, 1), tip, 2.6, 0.8, skin.trim)
		hive.blob(tip, vector.one * 1.4, skin.light[3])
	end
end

local function head(skin: Skin)
	hive.blob(v(0, 21, 2), v(9, 8, 6), hive.domed(skin.plate))
	hive.blob(v(0, 28, 1), v(4.6, 6, 3.6), function(within: vector, cell: vector): number?
		return if cell.y % 2 == 0 and cell.y > 28 then skin.shell[1] else kit.shade(skin.plate, within.z + 0.2)
	end)
	hive.limb(v(3, 27, 4), v(6, 25, 6), v(8, 21, 5), 1.6, 2.8, { skin.shell[1] })
	hive.limb(v(3, 28, 5), v(6, 26, 7), v(8, 22, 6.5), 0.9, 2, { skin.light[3], skin.light[2], skin.light[1] })
	hive.limb(v(0, 18, 8), v(0, 23, 8), v(0, 27, 5), 1.6, 0.7, { skin.shell[3], skin.shell[4] })
end

--- Her body, with a point for each limb.
function queen.body(skin: Skin)
	local function joint(name: string, parent: string, pivot: vector, paint: (frame: number) -> ())
		rig.joint(name, parent, pivot)
		hive.animate(3, paint)
	end
	local function limbs(name: string, parent: string, root: vector, bend: vector, tip: vector, thick: number, ramp: { number })
		rig.pair(name, parent, root, function(side: number)
			hive.only(side)
			hive.animate(3, function()
				hive.limb(root, bend, tip, thick, 0.7, ramp)
			end)
		end)
	end

	rig.hinge("thorax", vector.zero)
	hive.animate(3, function(frame: number)
		thorax(skin, frame)
	end)
	joint("abdomen", "thorax", v(0, -9, 0), function(frame: number)
		segments(skin, 4, 5, frame)
	end)
	joint("belly", "abdomen", v(0, -22, 0), function(frame: number)
		segments(skin, 2, 3, frame)
	end)
	joint("sting", "belly", v(0, -35, 0), function(frame: number)
		hive.limb(v(0, -38, 0), v(0, -46, 1), v(0, -50, 6), 3, 0.6, skin.trim)
		segments(skin, 1, 1, frame)
	end)
	joint("head", "thorax", v(0, 14, 2), function()
		head(skin)
	end)
	joint("crown", "head", v(0, 18, 6), function()
		crown(skin)
	end)
	limbs("mandible", "head", v(6, 27, -1), v(13, 34, -1), v(3, 40, -1), 2.6, skin.trim)
	limbs("foreleg", "thorax", v(8, 4, -3), v(22, 8, -2), v(25, 12, -6), 2, skin.shell)
	limbs("hindleg", "thorax", v(8, -4, -3), v(22, -8, -2), v(25, -16, -6), 2, skin.shell)
	rig.attachPair("wing", "thorax", JOINTS.wing)
	rig.attachPair("claw", "thorax", JOINTS.claw)
	rig.attachPair("sac", "abdomen", JOINTS.sac)
	hive.origin(vector.zero)
	rig.frames(0, 2, 5)
	motion.body()
end

--- One lobe of a wing, like a stained-glass leaf with an eye near its tip.
local function lobe(skin: Skin, pane: { number }, root: vector, tip: vector, width: number)
	local length = vector.magnitude(tip - root)
	local way = (tip - root) / length
	for y = -36, 24 do
		for x = root.x, 66 do
			local from = v(x, y, root.z) - root
			local share, across = vector.dot(from, way) / length, from.y * way.x - from.x * way.y
			local half = if share > 0 and share < 1 then 1.5 + width * math.sin(share ^ 1.5 * math.pi) ^ 0.75 else -1
			if math.abs(across) <= half then
				local eye = math.sqrt(((share - 0.7) * length / 1.3) ^ 2 + across ^ 2) / width
				local isVein = math.abs(across) < 0.6 or (share * length - math.abs(across) * 1.2) % 8 < 1.1
				local color = if across > half - 2 then kit.shade(skin.trim, 0.3 + share)
					elseif across < 1.4 - half then skin.shell[4]
					elseif eye < 0.27 then skin.light[3]
					elseif eye < 0.42 then skin.shell[1]
					elseif eye < 0.55 then skin.trim[4]
					elseif isVein then skin.shell[2]
					else kit.shade(pane, share)
				hive.dot(x, y, root.z, color)
				hive.dot(x, y, root.z - 1, color)
			end
		end
	end
end

--- A pair of lobes. Frame 0 is the old wing, and frame 1 the new.
function queen.wing(side: number)
	hive.only(side)
	local skins = { queen.armoured(), queen.moulted() }
	local panes = { kit.ramp("#2848b0", "#68f0e0", 5, "glow", 0.12), kit.ramp("#107858", "#b8f860", 5, "glow", 0.3) }
	rig.hinge("fore", v(11 * side, 0, 5))
	hive.animate(2, function(frame: number)
		lobe(skins[frame + 1], panes[frame + 1], v(11, 0, 5), v(66, 6, 5), 10.5)
	end)
	rig.joint("hind", "", v(11 * side, -4, 2))
	hive.animate(2, function(frame: number)
		lobe(skins[frame + 1], panes[frame + 1], v(11, -4, 2), v(54, -30, 2), 8)
	end)
	hive.origin(JOINTS.wing * v(side, 1, 1))
	motion.wing(side)
end

--- An arm with a toothed scythe.
function queen.claw(side: number)
	hive.only(side)
	local skin = queen.armoured()
	local shoulder, elbow, bend, tip = v(10, 10, -1), v(25, 21, 0), v(33, 37, 0), v(17, 50, 0)
	rig.hinge("arm", shoulder * v(side, 1, 1))
	hive.limb(shoulder, v(20, 11, -1), elbow, 2.4, 3.2, { skin.shell[2], skin.trim[3], skin.shell[3], skin.shell[4] })
	rig.joint("scythe", "arm", elbow * v(side, 1, 1))
	for tooth = 1, 4 do
		local share = tooth * 0.17
		local at = elbow * (1 - share) ^ 2 + bend * (2 * share * (1 - share)) + tip * share ^ 2
		hive.limb(at, at + v(-4, 0, 0), at + v(-7 + tooth / 2, -1, 0), 1.6, 0.6, { skin.trim[2], skin.light[2] })
	end
	hive.limb(elbow, bend, tip, 4, 0.7, { skin.plate[2], skin.plate[3], skin.plate[4], skin.plate[4] })
	hive.blob(elbow, v(4.8, 4.8, 4.4), hive.domed(skin.trim))
	hive.blob(elbow + v(0, 0, 4), vector.one * 2.1, skin.light[2])
	hive.origin(JOINTS.claw * v(side, 1, 1))
	motion.claw(side)
end

return queen
