--!strict
-- Rigs the figure, and gives it the clips `idle` and `walk`.

require("./figure")

local SIDES: { [string]: number } = { left = -1, right = 1 }
local ANKLE = vector.create(2.5, 0.5, 3)

-- The pivot goes to the middle of the part's top, or of its underside.
local function hang(name: string, parent: string?, isStanding: boolean?)
	vox.part(name)
	local bounds = assert(vox.bounds(), name)
	local middle = (bounds.min + bounds.max + vector.one) / 2
	vox.pivot(middle.x, middle.y, if isStanding then bounds.min.z else bounds.max.z + 1)
	if parent then
		vox.parent(parent)
	end
end

hang("body", nil, true)
hang("head", "body", true)
for _, side in { "left", "right" } do
	hang(`{side} arm`, "body")
	hang(`{side} forearm`, `{side} arm`)
	hang(`{side} thigh`, "body")
	hang(`{side} shin`, `{side} thigh`)
	hang(`{side} foot`, `{side} shin`)
end

local function turn(clip: string, seconds: number, name: string, x: number, y: number, z: number)
	vox.part(name)
	vox.key(clip, seconds, { rotation = vector.create(x, y, z) })
	if clip == "idle" then
		vox.key(clip, seconds, { ease = "easeInOut" })
	end
end

local function sink(clip: string, seconds: number, depth: number)
	vox.part("body")
	vox.key(clip, seconds, { position = vector.create(0, 0, -depth) })
end

local function plant(clip: string, seconds: number, side: string, forward: number, lift: number)
	vox.part(`{side} foot`)
	vox.reach(clip, seconds, ANKLE.x * SIDES[side], ANKLE.y + forward, ANKLE.z + lift)
end

-- It breathes out over a second, with its feet where they are.
for seconds = 0, 1 do
	sink("idle", seconds, 0.1 + 0.4 * seconds)
	turn("idle", seconds, "head", -4 * seconds, 0, 8 - 16 * seconds)
	for _, side in { "left", "right" } do
		turn("idle", seconds, `{side} arm`, 0, -SIDES[side] * (3 + 4 * seconds), 0)
		turn("idle", seconds, `{side} forearm`, 8 + 10 * seconds, 0, 0)
		plant("idle", seconds, side, 0, 0)
	end
end
vox.copyPose("idle", 0, 2)

-- The left foot lands.
sink("walk", 0, 1)
plant("walk", 0, "left", 4, 0)
plant("walk", 0, "right", -4, 0)
turn("walk", 0, "left arm", -30, 0, 0)
turn("walk", 0, "left forearm", 10, 0, 0)
turn("walk", 0, "right arm", 30, 0, 0)
turn("walk", 0, "right forearm", 40, 0, 0)

-- The right foot passes it.
sink("walk", 0.25, 0.1)
plant("walk", 0.25, "left", 0, 0)
plant("walk", 0.25, "right", -0.5, 2.5)
for _, side in { "left", "right" } do
	turn("walk", 0.25, `{side} arm`, 0, 0, 0)
	turn("walk", 0.25, `{side} forearm`, 20, 0, 0)
end

-- The second step mirrors the first.
vox.copyPose("walk", 0, 0.5, true)
vox.copyPose("walk", 0.25, 0.75, true)
vox.copyPose("walk", 0, 1)
vox.event("walk", 0, "step")
vox.event("walk", 0.5, "step")
