-- Calls every function of the library that scripts get, and the operators, with each choice of up to three of
-- some odd values. It prints a digest of each one's results.

local NUMBERS = { 0, -0, 1, -1, 2, 0.5, -2.5, 0.1, 33, 255, 1e-310, 123456.789, 2 ^ 30, -2 ^ 30 }
-- Where a whole number is wanted, each processor has its own way with one that does not fit. These fit 64 bits,
local WIDE = { 2 ^ 31, 2 ^ 32 + 5, -2 ^ 53 }
-- and these do not.
local VAST = { 1e19, 1e300, math.huge, -math.huge }
local TEXTS = { "", "a", "Straße \255\0", "12.5e-3", "0x1p-2", " 7 ", "%a+", "(%w)%s", "<i4", "<d" }
local WHOLE_FORMATS = { "%d", "%5i", "%x", "%o", "%u", "%c" }
local FORMATS = { "%e", "%.0f", "%.20f", "%g", "%#.17G", "%+08.3f", "%q", "%*" }
local NUMERALS = { "1e400", "4.9e-324", "2.2250738585072011e-308", "9007199254740993", "0x.8p1", "inf", "nan", "1e", "-0" }

local function joined(...)
	local all = {}
	for _, list in { ... } do
		table.move(list, 1, #list, #all + 1, all)
	end
	return all
end

local function describe(value)
	if type(value) == "buffer" then
		return buffer.tostring(value)
	elseif type(value) == "table" then
		local items = {}
		for index, item in ipairs(value) do
			items[index] = describe(item)
		end
		return table.concat(items, ",")
	elseif type(value) == "function" or type(value) == "thread" then
		return type(value)
	end
	return tostring(value)
end

-- A function that is given a table or a buffer gets a fresh one.
local function fresh(value)
	return if type(value) == "function" then value() else value
end

local function check(name, call, firsts, others)
	local digest = 0
	local function try(first, ...)
		first = fresh(first)
		local results = table.pack(pcall(call, first, ...))
		local text = if results[1] then describe(results) .. describe(first) else "an error"
		local bytes = buffer.fromstring(text .. "   ")
		for offset = 0, #text - 1, 4 do
			digest = (digest * 31 + buffer.readu32(bytes, offset)) % 4294967291
		end
	end
	for _, first in firsts do
		try(first)
		for _, second in others do
			try(first, second)
			for _, third in others do
				try(first, second, third)
			end
		end
	end
	print(name, digest)
end

local ALL_NUMBERS = joined(NUMBERS, WIDE, VAST, { 0 / 0 })
local VECTORS = { vector.zero, vector.one, vector.create(0.1, -2.5, 33), vector.create(1e30, 1e-40, -1), vector.create(0 / 0, math.huge, 1) }
local PLACES = { 0, 1, -1, 2, 0.5, -2.5, 7, 33 }

local function newBuffer()
	return buffer.fromstring("0123456789\200\255\0\1\127\128")
end

local function newList()
	return { 3, 1.5, -2, 7, 1.5 }
end

-- What each library's functions get first, and after that.
local LIBRARIES = {
	math = { math, ALL_NUMBERS, ALL_NUMBERS },
	vector = { vector, joined(VECTORS, PLACES), joined(VECTORS, PLACES) },
	bit32 = { bit32, joined(NUMBERS, WIDE), NUMBERS },
	buffer = { buffer, { newBuffer, 3, "text" }, joined(PLACES, { "text" }) },
	string = { string, joined(TEXTS, PLACES), joined(TEXTS, PLACES) },
	utf8 = { utf8, joined(TEXTS, PLACES), PLACES },
	table = { table, { newList, 3 }, joined(PLACES, { "," }) },
}
local TAKES_WHOLE_NUMBERS = { [math.ldexp] = true, [math.noise] = true }
-- These are portable only where they are called by name.
local STAND_INS = {
	[math.lerp] = function(a, b, share) return math.lerp(a, b, share) end,
	[vector.lerp] = function(a, b, share) return vector.lerp(a, b, share) end,
}
for prefix, entry in LIBRARIES do
	for name, call in entry[1] do
		if TAKES_WHOLE_NUMBERS[call] then
			check(`{prefix}.{name}`, call, NUMBERS, NUMBERS)
		elseif type(call) == "function" and name ~= "random" and name ~= "randomseed" then
			check(`{prefix}.{name}`, STAND_INS[call] or call, entry[2], entry[3])
		end
	end
end

for _, kind in { "i8", "u8", "i16", "u16", "i32", "u32", "f32", "f64" } do
	local function written(number)
		local bytes = buffer.create(8)
		buffer[`write{kind}`](bytes, 0, number)
		return buffer[`read{kind}`](bytes, 0)
	end
	check(`a number as {kind}`, written, if string.sub(kind, 1, 1) == "f" then ALL_NUMBERS else joined(NUMBERS, WIDE), {})
end
check("whole formats", string.format, WHOLE_FORMATS, NUMBERS)
check("formats", string.format, FORMATS, joined(NUMBERS, VAST))
check("tostring", tostring, joined(ALL_NUMBERS, VECTORS), {})
check("tonumber", tonumber, joined(TEXTS, NUMERALS), { 2, 10, 16, 36 })

local OPERANDS = joined(ALL_NUMBERS, VECTORS)
for name, operation in {
	["+"] = function(a, b) return a + b end,
	["-"] = function(a, b) return a - b end,
	["*"] = function(a, b) return a * b end,
	["/"] = function(a, b) return a / b end,
	["//"] = function(a, b) return a // b end,
	["%"] = function(a, b) return a % b end,
	["^"] = function(a, b) return a ^ b end,
	["<"] = function(a, b) return a < b end,
} do
	check(name, operation, OPERANDS, OPERANDS)
end
