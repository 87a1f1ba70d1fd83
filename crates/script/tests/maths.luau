-- Pins the bits of all the maths that scripts can reach. It is a level's script, so that wasm can run it too.

-- A name, the digest of its results, and its formula: of two numbers, one between 0 and 1, and two vectors.
local PINNED = {
	{ "math.abs", 2670092580, function(x, y, t, u, v) return math.abs(x) end },
	{ "math.acos", 2691323114, function(x, y, t, u, v) return math.acos(t) end },
	{ "math.asin", 685076638, function(x, y, t, u, v) return math.asin(t) end },
	{ "math.atan", 2541023998, function(x, y, t, u, v) return math.atan(x) end },
	{ "math.atan2", 2417151633, function(x, y, t, u, v) return math.atan2(x, y) end },
	{ "math.ceil", 3530424320, function(x, y, t, u, v) return math.ceil(x) end },
	{ "math.clamp", 3447931101, function(x, y, t, u, v) return math.clamp(x, -t, t + 5) end },
	{ "math.cos", 2419936866, function(x, y, t, u, v) return math.cos(x) end },
	{ "math.cosh", 2156469060, function(x, y, t, u, v) return math.cosh(x) end },
	{ "math.deg", 3984842862, function(x, y, t, u, v) return math.deg(x) end },
	{ "math.exp", 528643540, function(x, y, t, u, v) return math.exp(x) end },
	{ "math.floor", 262209536, function(x, y, t, u, v) return math.floor(x) end },
	{ "math.fmod", 2194165241, function(x, y, t, u, v) return math.fmod(x, y) end },
	{ "math.frexp", 2619760932, function(x, y, t, u, v) return (math.frexp(x)) end },
	{ "math.isfinite", 2166358016, function(x, y, t, u, v) return if math.isfinite(x // 9 / (y // 9)) then 1 else 0 end },
	{ "math.isinf", 1390411776, function(x, y, t, u, v) return if math.isinf(x // 9 / (y // 9)) then 1 else 0 end },
	{ "math.isnan", 2013265920, function(x, y, t, u, v) return if math.isnan(x // 9 / (y // 9)) then 1 else 0 end },
	{ "math.ldexp", 2594595108, function(x, y, t, u, v) return math.ldexp(x, y // 1) end },
	{ "math.lerp", 3720241601, function(x, y, t, u, v) return math.lerp(x, y, t) end },
	{ "math.log", 166361889, function(x, y, t, u, v) return math.log(t) + math.log(t, 2) + math.log(t, 10) + math.log(t, 3) end },
	{ "math.log10", 3871107049, function(x, y, t, u, v) return math.log10(t * 99) end },
	{ "math.map", 4187505896, function(x, y, t, u, v) return math.map(t, 0.1, 0.8, x, y) end },
	{ "math.max", 2968740310, function(x, y, t, u, v) return math.max(x, y) end },
	{ "math.min", 3879189335, function(x, y, t, u, v) return math.min(x, y) end },
	{ "math.modf", 2313143694, function(x, y, t, u, v) return select(2, math.modf(x)) end },
	{ "math.noise", 3428757732, function(x, y, t, u, v) return math.noise(x, y, t) end },
	{ "math.pow", 2649688333, function(x, y, t, u, v) return math.pow(t, x) end },
	{ "math.rad", 2111521466, function(x, y, t, u, v) return math.rad(x) end },
	{ "math.round", 1925251072, function(x, y, t, u, v) return math.round(x) end },
	{ "math.sign", 1275068416, function(x, y, t, u, v) return math.sign(x) end },
	{ "math.sin", 558977659, function(x, y, t, u, v) return math.sin(x) end },
	{ "math.sinh", 1660456297, function(x, y, t, u, v) return math.sinh(x) end },
	{ "math.sqrt", 2146415129, function(x, y, t, u, v) return math.sqrt(t * 99) end },
	{ "math.tan", 424084668, function(x, y, t, u, v) return math.tan(x) end },
	{ "math.tanh", 3213402585, function(x, y, t, u, v) return math.tanh(x) end },
	{ "vector.abs", 714725293, function(x, y, t, u, v) return vector.abs(u) end },
	{ "vector.angle", 3017342699, function(x, y, t, u, v) return vector.angle(u, v, vector.one) end },
	{ "vector.ceil", 3407675392, function(x, y, t, u, v) return vector.ceil(u) end },
	{ "vector.clamp", 2322822138, function(x, y, t, u, v) return vector.clamp(u, -vector.abs(v), vector.abs(v)) end },
	{ "vector.create", 2667500317, function(x, y, t, u, v) return vector.create(x, y, t) end },
	{ "vector.cross", 3101709310, function(x, y, t, u, v) return vector.cross(u, v) end },
	{ "vector.dot", 2645984387, function(x, y, t, u, v) return vector.dot(u, v) end },
	{ "vector.floor", 592117760, function(x, y, t, u, v) return vector.floor(u) end },
	{ "vector.lerp", 3233736118, function(x, y, t, u, v) return vector.lerp(u, v, t) end },
	{ "vector.magnitude", 1440792158, function(x, y, t, u, v) return vector.magnitude(u) end },
	{ "vector.max", 2463206197, function(x, y, t, u, v) return vector.max(u, v) end },
	{ "vector.min", 4053335143, function(x, y, t, u, v) return vector.min(u, v) end },
	{ "vector.normalize", 2900834050, function(x, y, t, u, v) return vector.normalize(u) end },
	{ "vector.sign", 1677721600, function(x, y, t, u, v) return vector.sign(u) end },
	{ "numbers", 4214985868, function(x, y, t, u, v) return (x * y + t) / (x - y) end },
	{ "%", 345117524, function(x, y, t, u, v) return x % y + x % 0.7 end },
	{ "//", 1688169472, function(x, y, t, u, v) return x // t end },
	{ "^", 3686005903, function(x, y, t, u, v) return t ^ x + t ^ 0.3 + x ^ 2 + x ^ 3 + t ^ 0.5 end },
	{ "vectors", 3913986018, function(x, y, t, u, v) return u * v + u / v - u * t + v // t end },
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
