--!strict
-- Each piece is a list of cells around the one that it turns about. X goes right and Z goes down.

local function cells(...: number): { vector }
	local numbers, result = { ... }, {}
	for index = 1, #numbers, 2 do
		table.insert(result, vector.create(numbers[index], 0, numbers[index + 1]))
	end
	return result
end

return {
	cells(-1, 0, 0, 0, 1, 0),
	cells(0, 0, 1, 0, 0, 1),
	cells(-1, 0, 0, 0, 1, 0, 2, 0),
	cells(-1, 0, 0, 0, 1, 0, 0, 1),
	cells(-1, 0, 0, 0, 1, 0, 1, 1),
	cells(-1, 0, 0, 0, 1, 0, -1, 1),
	cells(-1, 1, -1, 0, 0, 0, 1, 0, 1, 1),
}
