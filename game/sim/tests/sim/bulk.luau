--!strict
-- Compares each function of `bulk` with the loop that it stands for, for every kind of operand.

type Formula = (a: number, b: number, c: number) -> number

local FORMULAS: { [string]: { operands: number, formula: Formula } } = {}

local function declare(name: string, operands: number, formula: Formula)
	FORMULAS[name] = { operands = operands, formula = formula }
end

declare("copy", 1, function(a) return a end)
declare("add", 2, function(a, b) return a + b end)
declare("sub", 2, function(a, b) return a - b end)
declare("mul", 2, function(a, b) return a * b end)
declare("div", 2, function(a, b) return a / b end)
declare("mod", 2, function(a, b) return a % b end)
declare("mulAdd", 3, function(a, b, c) return a * b + c end)
declare("min", 2, function(a, b) return math.min(a, b) end)
declare("max", 2, function(a, b) return math.max(a, b) end)
declare("select", 3, function(test, a, b) return if test > 0 then a else b end)
declare("abs", 1, function(a) return math.abs(a) end)
declare("floor", 1, function(a) return math.floor(a) end)
declare("sqrt", 1, function(a) return math.sqrt(a) end)
declare("sin", 1, function(a) return math.sin(a) end)
declare("cos", 1, function(a) return math.cos(a) end)

local EDGES = { 0, -0, 1, -1, 0.5, -0.5, 2.5, 1e-40, -1e-30, 2 ^ 23 + 1, 2 ^ 52, -2 ^ 60, math.pi, 1 / 0, 0 / 0 }

local function someNumber(): number
	local share = math.random()
	return if share < 0.2 then EDGES[1 + share * 1e4 // 1 % #EDGES] else (share - 0.6) * 40
end

local function someBuffer(count: number): buffer
	local numbers = buffer.create(count * 4)
	for index = 0, count - 1 do
		buffer.writef32(numbers, index * 4, someNumber())
	end
	return numbers
end

local function someOperand(kind: number, out: buffer): any
	local count = buffer.len(out) / 4
	if kind == 0 then
		return someNumber()
	elseif kind == 1 then
		return out
	elseif kind == 2 or count % 3 ~= 0 then
		return someBuffer(count)
	elseif kind == 3 then
		return someBuffer(count / 3)
	end
	return vector.create(someNumber(), someNumber(), someNumber())
end

local function numberAt(operand: any, index: number, count: number): number
	if type(operand) == "buffer" then
		return buffer.readf32(operand, 4 * (if buffer.len(operand) == 4 * count then index else index // 3))
	elseif type(operand) == "vector" then
		return ({ operand.x, operand.y, operand.z })[index % 3 + 1]
	end
	return operand or 0
end

local function compare(name: string, count: number, firstKind: number)
	local out, wanted, operands = someBuffer(count), buffer.create(count * 4), {}
	for place = 1, FORMULAS[name].operands do
		operands[place] = someOperand((firstKind + 2 * place) % 5, out)
	end
	for index = 0, count - 1 do
		local a = numberAt(operands[1], index, count)
		local b = numberAt(operands[2], index, count)
		local c = numberAt(operands[3], index, count)
		buffer.writef32(wanted, index * 4, FORMULAS[name].formula(a, b, c))
	end
	(bulk :: any)[name](out, table.unpack(operands))
	for at = 0, count * 4 - 4, 4 do
		local found, expected = buffer.readf32(out, at), buffer.readf32(wanted, at)
		if buffer.readu32(out, at) ~= buffer.readu32(wanted, at) and (found == found or expected == expected) then
			error(`{name} of {count} gives {found} at {at}, not {expected}`)
		end
	end
end

return {
	properties = { compared = 0 },

	spawn = function(self: { compared: number })
		for name in pairs(bulk :: any) do
			for kind = 0, 4 do
				for _, count in { 0, 1, 385, 783 } do
					compare(name, count, kind)
				end
			end
			self.compared += 1
		end
		print(self.compared)
	end,
}
