--!strict
-- Swings each member about its home. A column holds 4 bytes a number and 12 a vector.

return {
	fields = { home = vector.zero, reach = vector.zero, phase = 0 },
	columns = { "Transform.position" },

	batch = function(columns: { [string]: buffer }, count: number, dt: number)
		local home, reach, phase = columns.home, columns.reach, columns.phase
		local position = columns["Transform.position"]
		for row = 0, count - 1 do
			local angle = (buffer.readf32(phase, row * 4) - 2 * dt) % (2 * math.pi)
			local swing, x, z = math.sin(angle), row * 12, row * 12 + 8
			buffer.writef32(phase, row * 4, angle)
			buffer.writef32(position, x, buffer.readf32(home, x) + buffer.readf32(reach, x) * swing)
			buffer.writef32(position, z, buffer.readf32(home, z) + buffer.readf32(reach, z) * swing)
		end
	end,
}
