return {
	fields = { centre = vector.zero, angle = 0 },
	columns = { "Transform.rotation" },

	batch = function(columns, count)
		for row = 0, count - 1 do
			buffer.writef32(columns["Transform.rotation"], row * 12 + 4, 50 * math.tan(buffer.readf32(columns.angle, row * 4)))
		end
	end,

	each = function(row, dt)
		row.angle += dt
		world.Transform(row.entity).position = row.centre / 2 + vector.create(math.sin(row.angle), 0, math.cos(row.angle))
	end,
}
