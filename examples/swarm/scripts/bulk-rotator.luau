--!strict
-- What rotator.luau does, by whole columns.

return {
	fields = { speed = 90 },
	columns = { "Transform.rotation.y" },

	batch = function(columns: { [string]: buffer }, _: number, dt: number)
		local heading = columns["Transform.rotation.y"]
		bulk.mulAdd(heading, columns.speed, dt, heading)
		bulk.mod(heading, heading, 360)
	end,
}
