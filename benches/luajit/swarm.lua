-- The two systems of examples/swarm. It takes the path of the engine, and "calls" to ask that for each
-- transform or "direct" to index its array. It prints the CPU seconds of a tick.

local ffi = require("ffi")
ffi.cdef([[
	typedef struct { float position[3], rotation[3], scale; } Transform;
	Transform *transform_of(int entity);
]])
local engine = ffi.load(arg[1])
local transforms, is_direct = engine.transform_of(0), arg[2] == "direct"

local function transform_of(id)
	if is_direct then
		return transforms[id]
	end
	return engine.transform_of(id)
end

local COUNT, TICKS, DT = 30000, 30, 1 / 60
local entity = ffi.new("int[?]", COUNT)
local home, reach = ffi.new("float[?]", 3 * COUNT), ffi.new("float[?]", 3 * COUNT)
local phase, speed = ffi.new("float[?]", COUNT), ffi.new("float[?]", COUNT)

for row = 0, COUNT - 1 do
	local share, angle = math.sqrt((row + 1) / COUNT), (row + 1) * math.pi * (3 - math.sqrt(5))
	entity[row] = row
	home[3 * row], home[3 * row + 2] = math.cos(angle) * share * 20, math.sin(angle) * share * 11.5
	reach[3 * row], reach[3 * row + 2] = math.cos(angle) * 0.9, math.sin(angle) * 0.9
	phase[row], speed[row] = share * 14 + math.sin(angle * 3), 360 * math.random() - 180
end

local function oscillator(dt)
	for row = 0, COUNT - 1 do
		local angle = (phase[row] - 2 * dt) % (2 * math.pi)
		local swing, x, z = math.sin(angle), 3 * row, 3 * row + 2
		local transform = transform_of(entity[row])
		phase[row] = angle
		transform.position[0] = home[x] + reach[x] * swing
		transform.position[2] = home[z] + reach[z] * swing
	end
end

local function rotator(dt)
	for row = 0, COUNT - 1 do
		local transform = transform_of(entity[row])
		transform.rotation[1] = (transform.rotation[1] + speed[row] * dt) % 360
	end
end

local function tick()
	local start = os.clock()
	for _ = 1, TICKS do
		oscillator(DT)
		rotator(DT)
	end
	return (os.clock() - start) / TICKS
end

-- The first round compiles the loops.
tick()
print(tick())
