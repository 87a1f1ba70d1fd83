--!strict
-- A game's scripts. All their state must be in what the simulation hands them, or a snapshot would
-- miss it. So once a module has loaded, every table that it can reach is frozen, and its upvalues
-- are watched.

type Any = any

local core: Any = ...
local host: (...Any) -> Any = core.host

local modules: { [string]: { value: Any } } = {}
local isLoading: { [string]: boolean } = {}
local isSealed: { [Any]: boolean } = {}
local watched: { { owner: Any, index: number, name: string, value: Any } } = {}

local describe: (Any, string) -> ...Any = debug.info :: Any
local upvalue: (Any, number) -> (string?, Any) = core.upvalue

local function placeOf(owner: Any): string
	local source, line = describe(owner, "sl")
	return `{source}:{line}: `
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
			error(`{placeOf(watch.owner)}the local \`{watch.name}\` outside the handlers was changed, {advice}`, 0)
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

local function load(name: string): Any
	if modules[name] then
		return modules[name].value
	elseif isLoading[name] then
		error(`\`{name}\` requires itself`, 0)
	end
	local environment = core.environment({
		world = world,
		math = maths,
		pairs = sortedPairs,
		print = function(...: Any)
			host("print", core.words(...))
		end,
		require = function(wanted: string): Any
			if not next(isLoading) then
				error("`require` belongs at the top of a script, outside its handlers", 0)
			end
			return load(host("[find]", wanted, name))
		end,
	})
	local chunk = core.load(name, host("[source]", name), environment)
	isLoading[name] = true
	local value = chunk()
	isLoading[name] = nil
	seal(value, name)
	seal(environment, name)
	modules[name] = { value = value }
	return value
end

local function declare(name: string): Any
	local module = load(name)
	if type(module) ~= "table" then
		error("a script must return a table of its properties and handlers", 0)
	end
	local declared: { [string]: Any } = { functions = {} }
	for key, value in next, module do
		if key == "properties" or key == "fields" or key == "columns" then
			declared[key] = value
		elseif type(value) == "function" then
			table.insert(declared.functions, tostring(key))
		end
	end
	return declared
end

local function run()
	local job = host("[next]")
	while job do
		modules[job[1]].value[job[2]](job[3], job[4], job[5])
		if job[2] == "batch" and not table.isfrozen(job[3]) then
			-- It is only read, so it need not be copied back.
			job[3].entity = nil
		end
		job = host("[next]", job[3])
	end
	checkUpvalues()
end

return function(request: string, name: string): Any
	table.clear(isLoading)
	if request == "compile" then
		core.load(name, host("[source]", name), {})
	elseif request == "declare" then
		return declare(name)
	else
		run()
	end
	return nil
end
