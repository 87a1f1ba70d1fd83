--!strict
-- What oscillator.luau does, by whole columns.

return {
	fields = { home = vector.zero, reach = vector.zero, phase = 0 },
	columns = { "Transform.position" },

	batch = function(columns: { [string]: buffer }, count: number, dt: number)
		local phase, swing = columns.phase, buffer.create(count * 4)
		bulk.sub(phase, phase, 2 * dt)
		bulk.mod(phase, phase, 2 * math.pi)
		bulk.sin(swing, phase)
		bulk.mulAdd(columns["Transform.position"], columns.reach, swing, columns.home)
	end,
}
