--!strict
-- The part of the sandbox that is the same for every VM and every program. It is given the VM's
-- natives and a program's prelude, and returns the one function that Rust calls.

type Any = any
type Natives = {
	compile: (name: string, source: string, environment: Any) -> (Any, string?),
	charge: (work: number, overheadSteps: number) -> (),
	bulk: { string },
	maths: { [string]: Any },
	parts: { [string]: (number, number, number) -> number },
	upvalue: ((owner: Any, index: number) -> (string?, Any))?,
}

local natives: Natives, prelude: string = ...

local OUT_OF_MEMORY = "not enough memory"
local ITEMS_PER_STEP = 16
local BYTES_PER_STEP = 256
local HASHED_BYTES_PER_STEP = 32
-- For work that looks at each byte in turn.
local DECODED_BYTES_PER_STEP = 8
-- A search can compare every place in a text with the whole of what it seeks. That worst case is paid for
-- only where it would be long, as most searches end early.
local LONG_PATTERN = 64
local LONG_SEARCH = 2 ^ 28
local SHARED = "assert bit32 buffer coroutine error getmetatable ipairs math next pairs rawequal rawget rawlen rawset "
	.. "select setmetatable string table tonumber tostring type typeof unpack utf8 vector _VERSION"

local current: Any = nil
local firstPlace: string? = nil

-- The innermost line of a user's script. Our own chunks have names in brackets.
local function place(): string
	for level = 2, 200 do
		local source, line = debug.info(level, "sl")
		if source and line > 0 and string.sub(source, 1, 1) ~= "[" then
			return `{source}:{line}: `
		end
	end
	return ""
end

-- When memory runs out depends on the collector, so a script must not be able to notice and go on.
local function unlessOutOfMemory(ok: boolean, ...: Any): ...Any
	if not ok and (...) == OUT_OF_MEMORY then
		firstPlace = firstPlace or place()
		error(OUT_OF_MEMORY, 0)
	end
	return ok, ...
end

local charge = natives.charge

-- Makes a call pay for its work first. What it allocates is paid for anyway. The five steps that this adds
-- are given back, so `price` should call only what the compiler builds in.
local function chargeWork(functions: Any, name: string, price: (...Any) -> number)
	local work = functions[name]
	functions[name] = function(...: Any): ...Any
		charge(price(...), 5)
		return work(...)
	end
end

local find = string.find

local function searchPrice(text: Any, pattern: Any): number
	if type(text) ~= "string" or type(pattern) ~= "string" or #pattern <= LONG_PATTERN then
		return 0
	end
	local comparisons = #text * #pattern
	if comparisons <= LONG_SEARCH then
		return 0
	end
	local hasSet = find(pattern, "[", 1, true) ~= nil
	return comparisons / (if hasSet then DECODED_BYTES_PER_STEP else BYTES_PER_STEP)
end

-- These change the true library, since the methods of strings come from there.
for _, name in { "find", "gmatch", "gsub", "match" } do
	chargeWork(string, name, searchPrice)
end
chargeWork(string, "split", function(text: Any, separator: Any): number
	local width = if type(separator) == "string" then #separator else 1
	return if type(text) == "string" then #text * (1 / DECODED_BYTES_PER_STEP + width / BYTES_PER_STEP) else 0
end)
chargeWork(utf8, "len", function(text: Any, from: Any, to: Any): number
	return if type(text) == "string" and from == nil and to == nil then #text / DECODED_BYTES_PER_STEP else 0
end)
chargeWork(table, "concat", function(list: Any, _: Any, from: Any, to: Any): number
	return if type(list) == "table" and from == nil and to == nil then rawlen(list) else 0
end)
chargeWork(table, "maxn", function(list: Any): number
	return if type(list) == "table" then rawlen(list) / ITEMS_PER_STEP else 0
end)
-- A string that exists already is hashed and compared, but not allocated.
chargeWork(buffer, "tostring", function(block: Any): number
	return if type(block) == "buffer" then buffer.len(block) / HASHED_BYTES_PER_STEP else 0
end)
chargeWork(buffer, "readstring", function(_: Any, _: Any, count: Any): number
	return if type(count) == "number" then count / HASHED_BYTES_PER_STEP else 0
end)
chargeWork(buffer, "writestring", function(_: Any, _: Any, text: Any, count: Any): number
	return (if type(count) == "number" then count elseif type(text) == "string" then #text else 0) / BYTES_PER_STEP
end)

local library: { [string]: Any } = {}
for name in string.gmatch(SHARED, "%S+") do
	local value = (_G :: Any)[name :: string]
	library[name :: string] = if type(value) == "table" then table.clone(value) else value
end
for name, replacement in natives.maths do
	library.math[name] = replacement
end

-- `maths.rs` says why these stand in. Luau's own function checks the arguments, and the added steps are given back.
local fma, fmaf, angle = natives.parts.fma, natives.parts.fmaf, natives.parts.angle
if fma then
	function library.math.lerp(a: number, b: number, share: number): number
		charge(0, 5)
		local plain = math.lerp(a, b, share)
		return if share == 1 then plain else fma(b - a, share, a)
	end
	function library.vector.lerp(a: vector, b: vector, share: number): vector
		charge(0, 7)
		local plain = vector.lerp(a, b, share)
		local way, t = b - a, vector.create(share, 0, 0).x
		local fused = vector.create(fmaf(way.x, t, a.x), fmaf(way.y, t, a.y), fmaf(way.z, t, a.z))
		return if t == 1 then plain else fused
	end
end
if angle then
	function library.vector.angle(a: vector, b: vector, axis: vector?): number
		charge(0, 4)
		local sign = if vector.angle(a, b, axis) < 0 then -1 else 1
		local signed = angle(vector.magnitude(vector.cross(a, b)), vector.dot(a, b), sign)
		return signed
	end
end

library.pcall = function(...: Any): ...Any
	return unlessOutOfMemory((pcall :: Any)(...))
end
library.xpcall = function(body: Any, handler: Any, ...: Any): ...Any
	local results = table.pack(library.pcall(body, ...))
	if results[1] then
		return table.unpack(results, 1, results.n)
	end
	return false, handler(results[2])
end
library.coroutine.resume = function(...: Any): ...Any
	return unlessOutOfMemory((coroutine.resume :: Any)(...))
end

local function length(list: Any): number
	return if type(list) == "table" then rawlen(list) else 0
end

local function span(from: Any, to: Any): number
	return (tonumber(to) or 0) - (tonumber(from) or 0)
end

local function bytes(block: Any, offset: Any, count: Any): number
	return tonumber(count) or (if type(block) == "buffer" then span(offset, buffer.len(block)) else 0)
end

-- Makes a call that stands for a loop take that loop's steps first. A loop round is a step in every VM.
local function chargeSteps(functions: Any, name: string, steps: (...Any) -> number)
	local work = functions[name]
	functions[name] = function(...: Any): ...Any
		for _ = 1, steps(...) do
		end
		return work(...)
	end
end

-- Takes a step an item, and pays for the comparisons, each of which may read two strings to their ends.
function library.table.sort(...: Any)
	local list = ...
	local count = length(list)
	local work = count
	for index = 1, count do
		local item = rawget(list, index)
		if type(item) == "string" then
			work += #item / BYTES_PER_STEP
		end
	end
	charge(work * (32 - bit32.countlz(count)), 1)
	table.sort(...)
end

chargeSteps(library.table, "find", function(list: Any): number
	return length(list) / ITEMS_PER_STEP
end)
chargeSteps(library.table, "insert", function(list: Any, ...: Any): number
	return if select("#", ...) > 1 then span((...), length(list)) / ITEMS_PER_STEP else 0
end)
chargeSteps(library.table, "remove", function(list: Any, at: Any): number
	return if at then span(at, length(list)) / ITEMS_PER_STEP else 0
end)
chargeSteps(library.table, "move", function(_: Any, from: Any, to: Any): number
	return span(from, to) / ITEMS_PER_STEP
end)
chargeSteps(library.buffer, "fill", function(block: Any, offset: Any, _: Any, count: Any): number
	return bytes(block, offset, count) / BYTES_PER_STEP
end)
chargeSteps(library.buffer, "copy", function(_: Any, _: Any, block: Any, offset: Any, count: Any): number
	return bytes(block, offset, count) / BYTES_PER_STEP
end)

local core = { library = library, place = place, charge = charge, upvalue = natives.upvalue }

-- What `print` shows of its arguments.
function core.words(...: Any): string
	local words = {}
	for index = 1, select("#", ...) do
		words[index] = tostring((select(index, ...)))
	end
	return table.concat(words, "\t")
end

-- Calls the program.
function core.host(...: Any): Any
	local value, problem = current(...)
	if problem then
		error(place() .. problem, 0)
	end
	return value
end

-- Arithmetic on whole buffers, for a prelude to offer.
core.bulk = {}
for _, name in natives.bulk do
	core.bulk[name] = function(...: Any)
		core.host("[bulk]", name, ...)
	end
end

-- A table of globals: the safe library, and `extra` over it.
function core.environment(extra: { [string]: Any }): Any
	local environment = table.clone(library)
	for name, value in extra do
		environment[name] = value
	end
	for _, value in environment do
		if type(value) == "table" and not table.isfrozen(value) then
			table.freeze(value :: any)
		end
	end
	return environment
end

-- Compiles source, never bytecode.
function core.load(name: string, source: string, environment: Any): Any
	local chunk, problem = natives.compile(name, source, environment)
	return chunk or error(problem, 0)
end

local entry = core.load("[prelude]", prelude, _G)(core)

local function describe(problem: Any): string
	local text = if type(problem) == "string" then problem else `an error was raised with a {typeof(problem)}`
	text = string.gsub(text, "^%[%a+%]:%d+: ", "")
	return if string.find(text, "^[^\n]-:%d+: ") then text else (firstPlace or place()) .. text
end

return function(host: Any, ...: Any): (boolean, Any)
	current = host
	firstPlace = nil
	return xpcall(entry, describe, ...)
end
