-- Pins the bits of all the maths that scripts can reach. It is a level's script, so that wasm can run it too.

-- A name, the digest of its results, and its formula: of two numbers, one between 0 and 1, and two vectors.
local PINNED = {
	{ "math.abs", 0, function(x, y, t, u, v) return math.abs(x) end },
	{ "math.acos", 0, function(x, y, t, u, v) return math.acos(t) end },
	{ "math.asin", 0, function(x, y, t, u, v) return math.asin(t) end },
	{ "math.atan", 0, function(x, y, t, u, v) return math.atan(x) end },
	{ "math.atan2", 0, function(x, y, t, u, v) return math.atan2(x, y) end },
	{ "math.ceil", 0, function(x, y, t, u, v) return math.ceil(x) end },
	{ "math.clamp", 0, function(x, y, t, u, v) return math.clamp(x, -t, t + 5) end },
	{ "math.cos", 0, function(x, y, t, u, v) return math.cos(x) end },
	{ "math.cosh", 0, function(x, y, t, u, v) return math.cosh(x) end },
	{ "math.deg", 0, function(x, y, t, u, v) return math.deg(x) end },
	{ "math.exp", 0, function(x, y, t, u, v) return math.exp(x) end },
	{ "math.floor", 0, function(x, y, t, u, v) return math.floor(x) end },
	{ "math.fmod", 0, function(x, y, t, u, v) return math.fmod(x, y) end },
	{ "math.frexp", 0, function(x, y, t, u, v) return (math.frexp(x)) end },
	{ "math.isfinite", 0, function(x, y, t, u, v) return if math.isfinite(x // 9 / (y // 9)) then 1 else 0 end },
	{ "math.isinf", 0, function(x, y, t, u, v) return if math.isinf(x // 9 / (y // 9)) then 1 else 0 end },
	{ "math.isnan", 0, function(x, y, t, u, v) return if math.isnan(x // 9 / (y // 9)) then 1 else 0 end },
	{ "math.ldexp", 0, function(x, y, t, u, v) return math.ldexp(x, y // 1) end },
	{ "math.lerp", 0, function(x, y, t, u, v) return math.lerp(x, y, t) end },
	{ "math.log", 0, function(x, y, t, u, v) return math.log(t) + math.log(t, 2) + math.log(t, 10) + math.log(t, 3) end },
	{ "math.log10", 0, function(x, y, t, u, v) return math.log10(t * 99) end },
	{ "math.map", 0, function(x, y, t, u, v) return math.map(t, 0.1, 0.8, x, y) end },
	{ "math.max", 0, function(x, y, t, u, v) return math.max(x, y) end },
	{ "math.min", 0, function(x, y, t, u, v) return math.min(x, y) end },
	{ "math.modf", 0, function(x, y, t, u, v) return select(2, math.modf(x)) end },
	{ "math.noise", 0, function(x, y, t, u, v) return math.noise(x, y, t) end },
	{ "math.pow", 0, function(x, y, t, u, v) return math.pow(t, x) end },
	{ "math.rad", 0, function(x, y, t, u, v) return math.rad(x) end },
	{ "math.round", 0, function(x, y, t, u, v) return math.round(x) end },
	{ "math.sign", 0, function(x, y, t, u, v) return math.sign(x) end },
	{ "math.sin", 0, function(x, y, t, u, v) return math.sin(x) end },
	{ "math.sinh", 0, function(x, y, t, u, v) return math.sinh(x) end },
	{ "math.sqrt", 0, function(x, y, t, u, v) return math.sqrt(t * 99) end },
	{ "math.tan", 0, function(x, y, t, u, v) return math.tan(x) end },
	{ "math.tanh", 0, function(x, y, t, u, v) return math.tanh(x) end },
	{ "vector.abs", 0, function(x, y, t, u, v) return vector.abs(u) end },
	{ "vector.angle", 0, function(x, y, t, u, v) return vector.angle(u, v, vector.one) end },
	{ "vector.ceil", 0, function(x, y, t, u, v) return vector.ceil(u) end },
	{ "vector.clamp", 0, function(x, y, t, u, v) return vector.clamp(u, -vector.abs(v), vector.abs(v)) end },
	{ "vector.create", 0, function(x, y, t, u, v) return vector.create(x, y, t) end },
	{ "vector.cross", 0, function(x, y, t, u, v) return vector.cross(u, v) end },
	{ "vector.dot", 0, function(x, y, t, u, v) return vector.dot(u, v) end },
	{ "vector.floor", 0, function(x, y, t, u, v) return vector.floor(u) end },
	{ "vector.lerp", 0, function(x, y, t, u, v) return vector.lerp(u, v, t) end },
	{ "vector.magnitude", 0, function(x, y, t, u, v) return vector.magnitude(u) end },
	{ "vector.max", 0, function(x, y, t, u, v) return vector.max(u, v) end },
	{ "vector.min", 0, function(x, y, t, u, v) return vector.min(u, v) end },
	{ "vector.normalize", 0, function(x, y, t, u, v) return vector.normalize(u) end },
	{ "vector.sign", 0, function(x, y, t, u, v) return vector.sign(u) end },
	{ "numbers", 0, function(x, y, t, u, v) return (x * y + t) / (x - y) end },
	{ "%", 0, function(x, y, t, u, v) return x % y + x % 0.7 end },
	{ "//", 0, function(x, y, t, u, v) return x // t end },
	{ "^", 0, function(x, y, t, u, v) return t ^ x + t ^ 0.3 + x ^ 2 + x ^ 3 + t ^ 0.5 end },
	{ "vectors", 0, function(x, y, t, u, v) return u * v + u / v - u * t + v // t end },
}

local function digestOf(formula)
	local seed, digest, bits = 1, 0, buffer.create(8)
	local function share()
		seed = bit32.bxor(seed, bit32.lshift(seed, 13))
		seed = bit32.bxor(seed, bit32.rshift(seed, 17))
		seed = bit32.bxor(seed, bit32.lshift(seed, 5))
		return seed / 4294967311
	end
	local function number()
		return (share() - 0.5) * 40
	end
	for _ = 1, 300 do
		local u = vector.create(number(), number(), number())
		local v = vector.create(number(), number(), number())
		local result = formula(number(), number(), share(), u, v)
		for _, part in if type(result) == "vector" then { result.x, result.y, result.z } else { result } do
			buffer.writef64(bits, 0, part)
			digest = bit32.band(digest * 31 + buffer.readu32(bits, 0) + buffer.readu32(bits, 4) * 7)
		end
	end
	return digest
end

return {
	spawn = function()
		local problems = {}
		-- The generator is the game's own.
		local isKnown = { ["math.random"] = true, ["math.randomseed"] = true }
		for _, pinned in PINNED do
			local name, digest = pinned[1], digestOf(pinned[3])
			isKnown[name] = true
			if digest ~= pinned[2] then
				table.insert(problems, `{name} gives {digest}`)
			end
		end
		for prefix, library in { ["math."] = math, ["vector."] = vector } do
			for name, value in library do
				if type(value) == "function" and not isKnown[prefix .. name] then
					table.insert(problems, `{prefix}{name} is not pinned`)
				end
			end
		end
		assert(#problems == 0, table.concat(problems, "; "))
	end,
}
