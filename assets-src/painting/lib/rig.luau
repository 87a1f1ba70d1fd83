--!strict
-- Joints, and the clips that move them. A joint is a group that holds one part and the joints below it.
-- A pair is the joints `NAME-right` and `NAME-left`. It is described by its right side, and the left mirrors that.

local rig = {}

--- How a joint differs from its rest: cells, degrees and factors, along the model's axes.
--- Turning about X lifts a nose, about Y drops a right wing, and about Z sweeps that wing forward.
export type Change = { move: vector?, turn: vector?, size: vector? }
--- By the name of a joint or a pair.
export type Pose = { [string]: Change }
export type Ease = "linear" | "easeIn" | "easeOut" | "easeInOut"
export type Key = { time: number, pose: Pose, ease: Ease }
--- A change that comes and goes as a sine, `beats` times in a clip and late by the share `lag` of a beat.
--- `spin` is degrees that it also turns, evenly, in the whole clip.
export type Wave = { move: vector?, turn: vector?, size: vector?, spin: vector?, beats: number?, lag: number? }
export type Region = (x: number, y: number, z: number) -> boolean

type Offset = { move: vector, turn: vector, size: vector }
type Side = { sign: number, suffix: string }

local REST: Offset = { move = vector.zero, turn = vector.zero, size = vector.one }
local SIDES: { Side } = { { sign = 1, suffix = "-right" }, { sign = -1, suffix = "-left" } }
local KEYS_IN_A_BEAT = 8
local USUAL_EASE: Ease = "easeInOut"

local joints: { string } = {}
local frames: { first: number, last: number, fps: number }? = nil

local function onSide(cell: vector, sign: number): vector
	return cell * vector.create(sign, 1, 1)
end

local function middleOf(cell: vector): vector
	return cell + vector.one / 2
end

local function isPair(name: string): boolean
	return table.find(joints, `{name}-right`) ~= nil
end

local function sided(name: string, side: Side): string
	return if isPair(name) then name .. side.suffix else name
end

--- Turns to the part that has a joint's voxels.
function rig.edit(joint: string)
	vox.part(`{joint}-voxels`)
end

--- Makes a joint of the present part, which turns about the middle of the cell `pivot`.
function rig.hinge(name: string, pivot: vector)
	vox.rename(`{name}-voxels`)
	vox.group(name)
	vox.pivot(middleOf(pivot))
	table.insert(joints, name)
	rig.edit(name)
end

--- Adds an empty joint, to be painted next. With the parent `""`, it hangs from no other.
function rig.joint(name: string, parent: string, pivot: vector)
	vox.part(parent)
	vox.addPart(`{name}-voxels`)
	rig.hinge(name, pivot)
end

--- Adds a pair of joints, and has each painted: the right with the sign 1 and the left with -1.
function rig.pair(name: string, parent: string, pivot: vector, paint: (sign: number) -> ())
	for _, side in SIDES do
		rig.joint(name .. side.suffix, sided(parent, side), onSide(pivot, side.sign))
		paint(side.sign)
	end
end

--- Makes a joint of its parent's voxels in a region, in every frame.
function rig.cut(name: string, parent: string, pivot: vector, region: Region)
	rig.joint(name, parent, pivot)
	for frame = 0, vox.frameCount() - 1 do
		vox.frame(frame)
		rig.edit(parent)
		local taken = {}
		for _, voxel in vox.voxels() do
			if region(voxel.position.x, voxel.position.y, voxel.position.z) then
				table.insert(taken, voxel)
				vox.set(voxel.position, 0)
			end
		end
		rig.edit(name)
		for _, voxel in taken do
			vox.set(voxel.position, voxel.color)
		end
	end
	vox.frame(0)
end

--- The same for a pair.
function rig.cutPair(name: string, parent: string, pivot: vector, region: Region)
	for _, side in SIDES do
		rig.cut(name .. side.suffix, sided(parent, side), onSide(pivot, side.sign), function(x: number, y: number, z: number): boolean
			return x * side.sign > 0 and region(x * side.sign, y, z)
		end)
	end
end

--- Adds an attachment point that rides on a joint, in the middle of a cell.
function rig.attach(name: string, joint: string, cell: vector)
	rig.edit(joint)
	vox.attach(name, middleOf(cell))
end

--- The same for a pair of points, on one joint or on a pair.
function rig.attachPair(name: string, joint: string, cell: vector)
	for _, side in SIDES do
		rig.attach(name .. side.suffix, sided(joint, side), onSide(cell, side.sign))
	end
end

--- Chooses the frames that play along with the clips that are made from here on.
function rig.frames(first: number, last: number, fps: number)
	frames = { first = first, last = last, fps = fps }
end

local function beginClip(name: string, seconds: number, looping: boolean)
	vox.rigClip(name, seconds, looping)
	if frames then
		vox.clip(name, frames.first, frames.last, frames.fps)
	end
end

local function offsetOf(change: Change, share: number): Offset
	return {
		move = (change.move or REST.move) * share,
		turn = (change.turn or REST.turn) * share,
		size = vector.one + ((change.size or REST.size) - vector.one) * share,
	}
end

local function sum(first: Offset, second: Offset): Offset
	return { move = first.move + second.move, turn = first.turn + second.turn, size = first.size * second.size }
end

local function mirrored(offset: Offset): Offset
	return { move = onSide(offset.move, -1), turn = -onSide(offset.turn, -1), size = offset.size }
end

--- What a pose does to one joint, by its own name and by that of its pair.
local function offsetIn(pose: Pose, joint: string): Offset
	local own = offsetOf(pose[joint] or {}, 1)
	local pair, side = string.match(joint, "^(.+)%-(%a+)$")
	if not (pair and (side == "left" or side == "right")) then
		return own
	end
	local shared = offsetOf(pose[pair] or {}, 1)
	return sum(own, if side == "left" then mirrored(shared) else shared)
end

--- A pose that goes `share` of the way from rest to `pose`, or beyond it.
function rig.partly(pose: Pose, share: number): Pose
	local result: Pose = {}
	for name, change in pose do
		local offset = offsetOf(change, share)
		result[name] = { move = offset.move, turn = offset.turn, size = offset.size }
	end
	return result
end

--- Several poses at once.
function rig.all(...: Pose): Pose
	local result: Pose = {}
	for _, pose in { ... } do
		for name, change in pose do
			local offset = sum(offsetOf(result[name] or {}, 1), offsetOf(change, 1))
			result[name] = { move = offset.move, turn = offset.turn, size = offset.size }
		end
	end
	return result
end

--- A pose with left and right swapped.
function rig.flipped(pose: Pose): Pose
	local result: Pose = {}
	for _, joint in joints do
		local image = string.gsub(joint, "%a+$", { left = "right", right = "left" })
		local offset = mirrored(offsetIn(pose, image))
		result[joint] = { move = offset.move, turn = offset.turn, size = offset.size }
	end
	return result
end

--- `ease` is the way on to the next key.
function rig.key(time: number, pose: Pose, ease: Ease?): Key
	return { time = time, pose = pose, ease = ease or USUAL_EASE }
end

local function rounded(value: vector): vector
	return vector.floor(value * 100 + vector.one / 2) / 100
end

--- Keys those channels of a joint that leave their rest.
local function keyJoint(clip: string, joint: string, keys: { Key })
	local offsets: { Offset } = {}
	local moves, turns, grows = false, false, false
	for index, key in keys do
		local offset = offsetIn(key.pose, joint)
		offsets[index] = offset
		moves = moves or offset.move ~= REST.move
		turns = turns or offset.turn ~= REST.turn
		grows = grows or offset.size ~= REST.size
	end
	if not (moves or turns or grows) then
		return
	end
	vox.part(joint)
	for index, key in keys do
		vox.key(clip, key.time, {
			position = if moves then rounded(offsets[index].move) else nil,
			rotation = if turns then rounded(offsets[index].turn) else nil,
			scale = if grows then rounded(offsets[index].size) else nil,
			ease = key.ease,
		})
	end
end

local function keyJoints(clip: string, keys: { Key })
	for _, key in keys do
		for name in key.pose do
			assert(table.find(joints, name) or isPair(name), `the clip "{clip}" moves "{name}", which is no joint`)
		end
	end
	for _, joint in joints do
		keyJoint(clip, joint, keys)
	end
end

--- A clip that plays once, and holds its last pose.
function rig.once(name: string, keys: { Key })
	beginClip(name, keys[#keys].time, false)
	keyJoints(name, keys)
end

--- A clip that loops.
function rig.loop(name: string, keys: { Key })
	beginClip(name, keys[#keys].time, true)
	keyJoints(name, keys)
end

--- A loop of waves about a pose, or about the rest pose.
function rig.sway(name: string, seconds: number, waves: { [string]: Wave }, about: Pose?)
	local count = KEYS_IN_A_BEAT
	for _, wave in waves do
		count = math.max(count, KEYS_IN_A_BEAT * (wave.beats or 1))
	end
	local keys: { Key } = {}
	for index = 0, count do
		local share = index / count
		local pose: Pose = {}
		for joint, wave in waves do
			local swell = math.sin(2 * math.pi * (share * (wave.beats or 1) - (wave.lag or 0)))
			local offset = offsetOf({ move = wave.move, turn = wave.turn, size = wave.size }, swell)
			pose[joint] = { move = offset.move, turn = offset.turn + (wave.spin or vector.zero) * share, size = offset.size }
		end
		table.insert(keys, rig.key(seconds * share, rig.all(about or {}, pose), "linear"))
	end
	rig.loop(name, keys)
end

--- The keys of a warning that lasts `seconds`. It takes its pose early, so that there is time to read it, and then strains.
function rig.windUp(seconds: number, pose: Pose): { Key }
	local keys = { rig.key(0, {}, "easeOut") }
	for step, share in { 0.94, 1.02, 0.95, 1.06, 0.99, 1.12 } do
		table.insert(keys, rig.key(seconds * (0.4 + 0.1 * step), rig.partly(pose, share), "linear"))
	end
	return keys
end

--- The clips `NAME-wind`, a warning, and `NAME`, a blow that starts at its height and draws back for another.
--- The game's cross-fade from one to the other is the swing.
function rig.attack(name: string, seconds: number, wind: Pose, blow: Pose)
	rig.once(`{name}-wind`, rig.windUp(seconds, wind))
	local between = rig.all(rig.partly(blow, 0.35), rig.partly(wind, 0.55))
	rig.once(name, { rig.key(0, blow), rig.key(0.14, blow), rig.key(0.5, between), rig.key(1.3, wind) })
end

--- The clips `left` and `right`, for the game's script `bank`.
function rig.bank(left: Pose)
	-- They last, so that the frames play on.
	rig.loop("left", { rig.key(0, left), rig.key(4, left) })
	rig.loop("right", { rig.key(0, rig.flipped(left)), rig.key(4, rig.flipped(left)) })
end

return rig
