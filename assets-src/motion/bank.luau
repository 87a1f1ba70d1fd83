--!strict
-- Plays a ship's clips `left` and `right` while it rolls or turns that way, and `level` in between.

local body = require("./body")

type Bank = { entity: Entity, level: string, heading: number, side: string }

-- A ship banks beyond this many degrees of roll, or of turn in a second.
local ROLL, TURN_RATE = 5, 40
local FADE = 0.18

return {
	properties = { level = "idle", heading = 0, side = "" },

	update = function(self: Bank, dt: number)
		local ship = body.of(self.entity)
		if not ship then
			return
		end
		local rotation: vector = world.get(ship, "Transform", "rotation")
		local turn = (rotation.y - self.heading + 180) % 360 - 180
		local lean = rotation.z / ROLL + turn / dt / TURN_RATE
		local side = if lean > 1 then "left" elseif lean < -1 then "right" else ""
		self.heading = rotation.y
		if side ~= self.side and body.play(ship, if side == "" then self.level else side, FADE) then
			self.side = side
		end
	end,
}
