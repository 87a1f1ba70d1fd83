--!strict
-- Gives scripts the table `vox` and `print`, and runs them in one set of globals.

local core: any = ...

local environment: any = nil

local function show(...: unknown)
	core.host("print", core.words(...))
end

local function showAny(...: unknown)
	if select("#", ...) > 0 and (...) ~= nil then
		show(...)
	end
end

local modules: { [string]: any } = {}
local isModule: { [string]: boolean } = {}

local function require(wanted: string): any
	-- A module's paths start at its own folder, and its name is its path from the script's.
	local caller: string = debug.info(2, "s") or ""
	local folder = if isModule[caller] then string.match(caller, "^.*/") else nil
	local name = `{folder or ""}{(string.gsub(wanted, "^%./", ""))}`
	isModule[name] = true
	if modules[name] == nil then
		modules[name] = core.load(name, core.host("require", name), environment)() or true
	end
	return modules[name]
end

-- The layout of `VoxelList`. The tables are made here, where they count against the script's memory.
local VOXEL_BYTES = 13

local function listVoxels(...: any): { any }
	local packed: buffer = core.host("voxels", ...)
	local count = buffer.len(packed) // VOXEL_BYTES
	local voxels = table.create(count)
	for index = 1, count do
		local at = (index - 1) * VOXEL_BYTES
		local x = buffer.readf32(packed, at)
		local y = buffer.readf32(packed, at + 4)
		local z = buffer.readf32(packed, at + 8)
		voxels[index] = { position = vector.create(x, y, z), color = buffer.readu8(packed, at + 12) }
	end
	return voxels
end

local function generate(...: any): any
	local name = ...
	local source: string = core.host("generate", ...)
	local isOk, problem = pcall(core.load(name, source, environment))
	core.host("endGenerator")
	if not isOk then
		error(problem, 0)
	end
	return nil
end

return function(names: { string }, name: string, source: string)
	-- A module may have been edited since the last script.
	table.clear(modules)
	if not environment then
		local vox: { [string]: (...any) -> any } = {}
		for _, operation in names do
			vox[operation] = function(...: any): any
				return core.host(operation, ...)
			end
		end
		vox.voxels = listVoxels
		vox.generate = generate
		environment = core.environment({ vox = vox, print = show, require = require })
		-- The same script makes the same model every time.
		math.randomseed(1)
	end
	-- In the console, an expression by itself shows its value.
	local isExpression, chunk = pcall(core.load, name, `return {source}`, environment)
	if name == "console" and isExpression then
		showAny(chunk())
	else
		core.load(name, source, environment)()
	end
end
