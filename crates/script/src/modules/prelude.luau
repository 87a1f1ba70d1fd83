--!strict
-- A game's scripts. All their state must be in what the simulation hands them, or a snapshot would
-- miss it. So once a module has loaded, every table that it can reach is frozen, and its upvalues
-- are watched.

type Any = any

local core: Any = ...
local host: (...Any) -> Any = core.host

local modules: { [string]: { value: Any, source: string } } = {}
local isLoading: { [string]: boolean } = {}
local isSealed: { [Any]: boolean } = {}
local watched: { { owner: Any, index: number, name: string, value: Any } } = {}

local describe: (Any, string) -> ...Any = debug.info :: Any
local upvalue: (Any, number) -> (string?, Any) = core.upvalue

local function placeOf(owner: Any): string
	local source, line = describe(owner, "sl")
	return `{source}:{line}: `
end

-- The line of a function's script that sets `name`, if only one does, and else the function's first.
local function placeOfWrite(owner: Any, name: string): string
	local script = describe(owner, "s")
	local pattern = "%f[%w_]" .. string.gsub(name, "%W", "%%%0") .. "%s*[-+*/%%^.]*=[^=]"
	local found = {}
	for number, line in string.split(if modules[script] then modules[script].source else "", "\n") do
		if number >= describe(owner, "l") and string.find(line, pattern) then
			table.insert(found, number)
		end
	end
	return if #found == 1 then `{script}:{found[1]}: ` else placeOf(owner)
end

local function seal(value: Any, module: string)
	local kind = type(value)
	if kind == "buffer" or kind == "thread" then
		error(`{module}:1: a {kind} outside a handler would hold state that no snapshot saves`, 0)
	elseif (kind ~= "table" and kind ~= "function") or isSealed[value] then
		return
	end
	isSealed[value] = true
	if kind == "table" then
		for key, item in next, value do
			seal(key, module)
			seal(item, module)
		end
		seal(getmetatable(value), module)
		if not table.isfrozen(value) then
			table.freeze(value :: {})
		end
	elseif core.upvalue ~= nil and string.sub(describe(value, "s"), 1, 1) ~= "[" then
		for index = 1, 255 do
			local name, held = upvalue(value, index)
			if not name then
				break
			end
			table.insert(watched, { owner = value, index = index, name = name, value = held })
			seal(held, module)
		end
	end
end

local function checkUpvalues()
	for _, watch in watched do
		local _, held = upvalue(watch.owner, watch.index)
		if not rawequal(held, watch.value) and (held == held or watch.value == watch.value) then
			local advice = "which no snapshot would save; make it a property"
			local place = placeOfWrite(watch.owner, watch.name)
			error(`{place}the local \`{watch.name}\` outside the handlers was changed, {advice}`, 0)
		end
	end
end

-- `world.Health(entity)` gives a view whose fields are read from and written to the simulation.
local function componentView(component: string): (Any) -> Any
	local entityOf: { [Any]: number } = setmetatable({}, { __mode = "k" }) :: Any
	local methods = table.freeze({
		__metatable = component,
		__index = function(view: Any, key: string): Any
			return host("get", entityOf[view], component, key)
		end,
		__newindex = function(view: Any, key: string, value: Any)
			host("set", entityOf[view], component, key, value)
		end,
	})
	return function(entity: Any): Any
		if not host("has", entity, component) then
			return nil
		end
		local view = setmetatable({}, methods)
		entityOf[view] = entity
		return view
	end
end

local function freezeAll(value: { [Any]: Any })
	for _, item in next, value do
		if type(item) == "table" then
			freezeAll(item :: Any)
		end
	end
	table.freeze(value)
end

-- Only what is read while modules load is kept. What a handler kept would be gone after a restore, and
-- that tick would then cost more than it first did.
local tables: { [Any]: Any } = {}

local function readTable(name: Any): Any
	if tables[name] then
		return tables[name]
	end
	local keyField, rows = table.unpack(host("table", name))
	local byKey = {}
	for _, row in rows do
		byKey[row[keyField]] = row
	end
	freezeAll(rows)
	local whole = table.freeze({ rows = rows, byKey = table.freeze(byKey) })
	if next(isLoading) then
		tables[name] = whole
		isSealed[rows] = true
		isSealed[byKey] = true
	end
	return whole
end

local functions: { [string]: Any } = { table = readTable }
local world = setmetatable({}, {
	__index = function(_: Any, name: string): Any
		if not functions[name] then
			functions[name] = if string.find(name, "^%u")
				then componentView(name)
				else function(...: Any): Any
					return host(name, ...)
				end
		end
		return functions[name]
	end,
})

local function isBefore(a: Any, b: Any): boolean
	return if type(a) == type(b) then a < b else type(a) < type(b)
end

-- In the order of the keys, which is the same however the table was built.
local function sortedPairs(source: { [Any]: Any }): () -> (Any, Any)
	local keys = {}
	local position = 0
	for key in next, source do
		table.insert(keys, key)
	end
	table.sort(keys, isBefore)
	return function(): (Any, Any)
		repeat
			position += 1
		until keys[position] == nil or source[keys[position]] ~= nil
		return keys[position], if keys[position] == nil then nil else source[keys[position]]
	end
end

local maths = table.clone(core.library.math)
maths.randomseed = nil
maths.random = function(low: number?, high: number?): number
	local share: number = host("random")
	if not low then
		return share
	end
	local first = if high then low else 1
	local last = high or low
	return first + math.floor(share * (last - first + 1))
end

local function newEnvironment(requireFrom: (string) -> Any): Any
	return core.environment({
		world = world,
		bulk = core.bulk,
		math = maths,
		pairs = sortedPairs,
		print = function(...: Any)
			host("print", core.words(...))
		end,
		require = requireFrom,
	})
end

local function load(name: string): Any
	if modules[name] then
		return modules[name].value
	elseif isLoading[name] then
		error(`\`{name}\` requires itself`, 0)
	end
	local environment = newEnvironment(function(wanted: string): Any
		if not next(isLoading) then
			error("`require` belongs at the top of a script, outside its handlers", 0)
		end
		return load(host("[find]", wanted, name))
	end)
	local source = host("[source]", name)
	local chunk = core.load(name, source, environment)
	isLoading[name] = true
	local value = chunk()
	isLoading[name] = nil
	seal(value, name)
	seal(environment, name)
	modules[name] = { value = value, source = source }
	return value
end

local function listGlobals(): Any
	local globals: { [string]: { string } } = {}
	for name, value in next, newEnvironment(load) do
		globals[name] = {}
		for key in next, if type(value) == "table" then value :: Any else {} do
			table.insert(globals[name], key)
		end
	end
	return globals
end

-- A function cannot leave the VM, and that error has no name in it. A buffer can, and is then refused by name.
local function withoutFunctions(declarations: Any): Any
	if type(declarations) ~= "table" then
		return declarations
	end
	local copy: Any = {}
	for name, value in next, declarations :: Any do
		copy[name] = if type(value) == "function" then buffer.create(0) else value
	end
	return copy
end

local function declare(name: string): Any
	local module = load(name)
	if type(module) ~= "table" then
		error("a script must return a table of its properties and handlers", 0)
	end
	local declared: { [string]: Any } = { functions = {} }
	for key, value in next, module do
		if key == "properties" or key == "fields" or key == "columns" then
			declared[key] = withoutFunctions(value)
		elseif type(value) == "function" then
			table.insert(declared.functions, tostring(key))
		end
	end
	return declared
end

-- It outlasts an error, for `blame`.
local job: Any = nil

-- Each system's buffers from its last turn, until the collector wants them. They are filled afresh.
local spares: { [string]: buffer? } = setmetatable({}, { __mode = "v" }) :: Any
local ALLOCATED_BYTES_PER_STEP = 32

local function columnBuffer(key: string, bytes: number): buffer
	local spare = spares[key]
	if spare and buffer.len(spare) == bytes then
		-- As much as a new one, or the tick would cost more after a restore.
		core.charge(bytes / ALLOCATED_BYTES_PER_STEP, 0)
		return spare
	end
	local fresh = buffer.create(bytes)
	spares[key] = fresh
	return fresh
end

local function runBatch(script: string, columns: Any, count: number, dt: number, written: { string })
	for name, bytes in next, columns do
		columns[name] = columnBuffer(script .. "\0" .. name, bytes)
		host("[fill]", name, columns[name])
	end
	modules[script].value.batch(columns, count, dt)
	for _, name in written do
		local column = rawget(columns, name)
		if type(column) ~= "buffer" then
			error(`the column \`{name}\` was taken away`, 0)
		end
		host("[store]", name, column)
	end
end

local function run()
	job = host("[next]")
	while job do
		if job[2] == "batch" then
			runBatch(job[1], job[3], job[4], job[5], job[6])
			job = host("[next]")
		else
			modules[job[1]].value[job[2]](job[3], job[4], job[5])
			job = host("[next]", job[3])
		end
	end
	checkUpvalues()
end

local function isKept(key: Any, value: Any): boolean
	local ok, answer = pcall(host, "[keeps]", key, value)
	return ok and answer
end

local function refusedKey(left: Any, given: Any): Any
	for _, keys in { given, left } do
		for key in sortedPairs(keys) do
			if not isKept(key, left[key]) then
				return key
			end
		end
	end
	return nil
end

-- Where the last handler set a key that could not be kept, and which. Watching every write would slow all
-- scripts down, so the handler is run again, with a stand-in that watches that one key.
local function blame(given: Any): Any
	local handler = modules[job[1]].value[job[2]]
	local refused = if given then refusedKey(job[3], given) else nil
	if refused == nil then
		return { placeOf(handler) }
	end
	local lastRead: string?, lastWrite: string? = nil, nil
	local standIn = setmetatable({}, {
		__index = function(_: Any, key: Any): Any
			lastRead = if key == refused then core.place() else lastRead
			return given[key]
		end,
		__newindex = function(_: Any, key: Any, value: Any)
			lastWrite = if key == refused then core.place() else lastWrite
			given[key] = value
		end,
	})
	pcall(handler, standIn, job[4], job[5])
	-- The world has moved on, so the handler may have gone another way.
	local place = if isKept(refused, given[refused]) then nil else lastWrite or lastRead
	return { place or placeOfWrite(handler, tostring(refused)), tostring(refused) }
end

return function(request: string, subject: Any): Any
	table.clear(isLoading)
	if request == "compile" then
		core.load(subject, host("[source]", subject), {})
	elseif request == "declare" then
		return declare(subject)
	elseif request == "globals" then
		return listGlobals()
	elseif request == "blame" then
		return blame(subject)
	else
		run()
	end
	return nil
end
