--!strict
-- What the painting scripts of the ships, their shots and the pickups share.

local kit = require("./kit")
local rig = require("./rig")

local craft = {}

--- Draws `count` frames, each on an empty canvas, and makes them one clip.
function craft.animate(clip: string, count: number, fps: number, draw: (frame: number) -> (), once: boolean?)
	for frame = 0, count - 1 do
		if frame > 0 then
			vox.addFrame()
			vox.delete()
		end
		draw(frame)
	end
	vox.clip(clip, 0, count - 1, fps, not once)
	vox.frame(0)
end

--- Puts the model's origin in the middle of a cell of the column X = 0.
function craft.origin(y: number, z: number)
	vox.part("")
	vox.pivot(0.5, y + 0.5, z + 0.5)
end

--- A pair of flames that start at Y = `y`, in the columns from `inner` to `outer` on each side.
function craft.flames(inner: number, outer: number, y: number, frame: number, hot: string, cool: string)
	local ramp = kit.ramp(hot, cool, 4, "glow", 0.9)
	for x = inner, outer do
		local length = ({ 2, 4, 3, 4 })[frame + 1] - (x + frame) % 2
		for step = 0, length - 1 do
			for z = 0, if step < length - 1 then 1 else 0 do
				vox.set(x, y - step, z, kit.shade(ramp, step / length))
				vox.set(-x, y - step, z, kit.shade(ramp, step / length))
			end
		end
	end
end

--- Gives a ship its attachment points, and its origin at the hitbox. Its trails follow the pair of joints `nozzle`.
function craft.points(nose: number, engine: number, tail: number)
	rig.attach("muzzle", "hull", vector.create(0, nose + 0.5, 0))
	rig.attachPair("engine", "nozzle", vector.create(engine, tail - 0.5, 0))
	craft.origin(0, 0)
end

--- A glowing shot from the right half of its plan: `#` is white, `+` the light colour and `-` the deep one.
function craft.shot(rows: { string }, light: string, deep: string)
	kit.relief(rows, {
		["#"] = { kit.color("#ffffff", "glow", 0.9), 0, 1 },
		["+"] = { kit.color(light, "glow", 0.9), 0, 0 },
		["-"] = { kit.color(deep, "glow", 0.8), 0, 0 },
	}, 0)
end

return craft
