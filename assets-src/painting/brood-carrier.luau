--!strict
-- A flying nursery: a gold beetle whose wing cases lift off a comb of larvae.

local kit = require("./lib/kit")
local hive = require("./lib/hive")
local rig = require("./lib/rig")
local v = vector.create

local gold, hide = kit.ramp("#8a5410", "#ffdc58", 5, "metal", 0.4), kit.ramp("#38205c", "#8058c0", 3)
local larva, bone = kit.ramp("#48c020", "#e0ff80", 3, "glow", 0.6), kit.ramp("#b0a080", "#fff8e0", 3)
local eye = kit.color("#50ffd0", "glow", 0.9)

rig.hinge("body", vector.zero)
hive.animate(2, function(beat: number)
	for leg = 0, 2 do
		hive.limb(v(7, 5 - leg * 6, -1), v(15, 7 - leg * 7, 0), v(17, 4 - leg * 7 + (leg + beat) % 2 * 2, -2), 1.3, 0.6, hide)
	end
	hive.blob(v(0, -3, 0), v(10, 12.5, 4.5), function(_within: vector, cell: vector): number?
		local _, _, inset = hive.comb(cell.x, cell.y, 6, 5)
		return if inset < 0.6 then hide[1] else kit.shade(larva, inset / 3.5 + beat * 0.2)
	end)
	hive.blob(v(0, 8, 2), v(8, 4.2, 4.4), hive.domed(gold))
	hive.blob(v(0, 12, 1), v(4.6, 3.2, 3), hive.domed(hide))
	hive.blob(v(3, 13, 3), v(1.5, 1.5, 1.3), eye)
	hive.limb(v(0, 7, 6), v(0, 11, 7), v(0, 13, 10), 1.5, 0.6, bone)
end)
rig.pair("case", "body", v(7, 7, 3), function(side: number)
	hive.only(side)
	hive.animate(2, function()
		hive.blob(v(9, -2, 2), v(5, 12, 4.5), function(within: vector, cell: vector): number?
			return if (cell.y + within.x * within.x * 3) % 6 < 1 then hide[1] else kit.shade(gold, within.z)
		end)
	end)
end)
rig.pair("tusk", "body", v(4, 13, 0), function(side: number)
	hive.only(side)
	hive.animate(2, function()
		hive.limb(v(4, 13, 0), v(8, 17, 0), v(2, 20, 0), 1.6, 0.6, bone)
	end)
end)
hive.origin(vector.zero)

local OPEN = { case = { turn = v(-18, -20, 52) }, tusk = { turn = v(0, 0, -35) } }

rig.frames(0, 1, 3)
rig.sway("drift", 2, { body = { turn = v(0, 5, 0) }, case = { turn = v(0, 0, 4), beats = 2 }, tusk = { turn = v(0, 0, 10), beats = 2 } })
rig.frames(0, 1, 10)
rig.once("open", rig.windUp(0.7, OPEN))
rig.sway("launch", 0.45, { body = { size = v(1.12, 0.92, 1.1) }, case = { turn = v(0, 12, 8), beats = 2 } }, OPEN)
