--!strict
-- The hero, in a robe of three shades.

local kit = require("./kit")

local v = vector.create

local function paint(robe: { string })
	kit.part("body", v(0, 0, 3), nil, function()
		kit.fill(5, 3, 8, function(x: number, y: number, z: number): string?
			if kit.oval(x, y, 0, 1, 0.85, 1) > 5.2 - z * 0.25 then
				return nil
			end
			return if z < 4 then "#ffe9b0" elseif z == 6.5 then "#5a3a28" else robe[2]
		end)
	end)
	kit.part("head", v(0, 0, 9), "body", function()
		kit.box("#ffcfa0", { -3, -2, 9 }, { 2, 2, 12 })
		kit.box("#f4f0ff", { -3, -3, 9 }, { 2, -2, 12 })
		kit.box("#f4f0ff", { -3, 2, 8 }, { 2, 3, 9 })
		kit.box("#f4f0ff", { -1, 3, 6 }, { 0, 3, 7 })
		kit.box("#ff9d80", { -1, 3, 10 }, { 0, 3, 10 })
		kit.pair("#201830", { 1, 2, 11 }, { 1, 2, 11 })
		kit.fill(6, 13, 20, function(x: number, y: number, z: number): string?
			local height = z - 13.5
			local radius = if height == 0 then 5 else 3.7 - height * 0.42
			if kit.oval(x, y + 0.5 + height * height * 0.05, 0, 1, 1, 1) > radius then
				return nil
			end
			return if height == 1 then "#ffd65c" elseif height == 0 then robe[2] else robe[3]
		end)
	end)
	kit.part("staff", v(4, 0, 7), "body", function()
		kit.box(robe[3], { 3, -1, 6 }, { 4, 2, 7 })
		kit.box("#ffcfa0", { 2, 3, 6 }, { 3, 4, 7 })
		kit.box("#8a5a34", { 2, 2, 7 }, { 2, 7, 7 })
		kit.box("#ffe070*", { 1, 7, 6 }, { 3, 9, 8 })
		kit.box("#b8782c", { 2, 7, 9 }, { 2, 9, 9 })
	end)
	kit.part("arm", v(-4, 0, 8), "body", function()
		kit.box(robe[3], { -5, -1, 5 }, { -4, 0, 8 })
		kit.box("#ffcfa0", { -5, -1, 4 }, { -4, 0, 4 })
	end)
	kit.swing("body", "idle", 1.6, { scale = v(1, 1, 1) }, { scale = v(1.03, 1.03, 0.95) })
	kit.swing("body", "walk", 0.44, { position = v(0, 0, 0) }, { position = v(0, 0, 1.2) }, 2)
	kit.swing("head", "walk", 0.44, { rotation = v(0, -7, 0) }, { rotation = v(0, 7, 0) })
	kit.swing("arm", "walk", 0.44, { rotation = v(50, 0, 0) }, { rotation = v(-50, 0, 0) })
	kit.swing("staff", "walk", 0.44, { rotation = v(-5, 0, 0) }, { rotation = v(5, 0, 0) })
	for which, side in kit.SIDES do
		local name = `{which} leg`
		kit.part(name, v(2 * side, 0, 4), nil, function()
			kit.sideBox(side, robe[1], { 1, -1, 1 }, { 2, 0, 3 })
			kit.sideBox(side, "#7a4a2c", { 1, -1, 0 }, { 2, 2, 0 })
		end)
		kit.swing(name, "walk", 0.44, { rotation = v(55 * side, 0, 0) }, { rotation = v(-55 * side, 0, 0) })
	end
	vox.part("")
	vox.attach("muzzle", 1, 8, 7)
	kit.finish()
end

return { paint = paint }
