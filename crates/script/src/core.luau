--!strict
-- The part of the sandbox that is the same for every VM and every program. It is given the VM's
-- natives and a program's prelude, and returns the one function that Rust calls.

type Any = any
type Natives = {
	compile: (name: string, source: string, environment: Any) -> (Any, string?),
	maths: { [string]: Any },
	upvalue: ((owner: Any, index: number) -> (string?, Any))?,
}

local natives: Natives, prelude: string = ...

local OUT_OF_MEMORY = "not enough memory"
local ITEMS_PER_STEP, BYTES_PER_STEP = 16, 256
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

local library: { [string]: Any } = {}
for name in string.gmatch(SHARED, "%S+") do
	local value = (_G :: Any)[name :: string]
	library[name :: string] = if type(value) == "table" then table.clone(value) else value
end
for name, replacement in natives.maths do
	library.math[name] = replacement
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

-- Makes a call whose work grows with its arguments pay first. A loop round is a step in every VM.
local function charge(functions: Any, name: string, steps: (...Any) -> number)
	local work = functions[name]
	functions[name] = function(...: Any): ...Any
		for _ = 1, steps(...) do
		end
		return work(...)
	end
end

charge(library.table, "sort", length)
charge(library.table, "find", function(list: Any): number
	return length(list) / ITEMS_PER_STEP
end)
charge(library.table, "insert", function(list: Any, ...: Any): number
	return if select("#", ...) > 1 then span((...), length(list)) / ITEMS_PER_STEP else 0
end)
charge(library.table, "remove", function(list: Any, at: Any): number
	return if at then span(at, length(list)) / ITEMS_PER_STEP else 0
end)
charge(library.table, "move", function(_: Any, from: Any, to: Any): number
	return span(from, to) / ITEMS_PER_STEP
end)
charge(library.buffer, "fill", function(block: Any, offset: Any, _: Any, count: Any): number
	return bytes(block, offset, count) / BYTES_PER_STEP
end)
charge(library.buffer, "copy", function(_: Any, _: Any, block: Any, offset: Any, count: Any): number
	return bytes(block, offset, count) / BYTES_PER_STEP
end)

local core = { library = library, upvalue = natives.upvalue }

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
	current, firstPlace = host, nil
	return xpcall(entry, describe, ...)
end
