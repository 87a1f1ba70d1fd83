--!strict
-- Turns each member about Y, at its own degrees a second.

return {
	fields = { speed = 90 },
	columns = { "Transform.rotation" },

	batch = function(columns: { [string]: buffer }, count: number, dt: number)
		local speed, rotation = columns.speed, columns["Transform.rotation"]
		for row = 0, count - 1 do
			local y = row * 12 + 4
			buffer.writef32(rotation, y, (buffer.readf32(rotation, y) + buffer.readf32(speed, row * 4) * dt) % 360)
		end
	end,
}
