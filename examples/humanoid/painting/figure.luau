--!strict
-- An explorer in twelve parts, with no rig yet. It faces +Y, so its left is -X.

local SKIN = "#c98d62"
local HAIR = "#2b2733"
local JACKET = "#e0a030"
local LINING = "#f6e3b4"
local TROUSERS = "#56684f"
local LEATHER = "#7a4b2a"
local SOLE = "#3a2a22"
local STEEL = "#d8dde6"
local GLASS = "#8fdcf0"
local SCARF = "#c8402f"

local function box(color: string, from: { number }, to: { number })
	vox.color(color)
	vox.mode("paint")
	vox.box(from, to)
	vox.mode("add")
	vox.box(from, to)
end

vox.rename("body")
box(JACKET, { -4, -2, 13 }, { 3, 1, 22 })
box(LINING, { -1, 1, 16 }, { 0, 1, 21 })
box(TROUSERS, { -4, -2, 13 }, { 3, 1, 13 })
box(LEATHER, { -4, -2, 14 }, { 3, 1, 14 })
box(STEEL, { -1, 1, 14 }, { 0, 1, 14 })
box(SCARF, { -3, -3, 22 }, { 2, 2, 22 })
box(SCARF, { 1, 2, 19 }, { 2, 2, 21 })

vox.addPart("head")
box(SKIN, { -4, -3, 23 }, { 3, 2, 29 })
box(HAIR, { -4, -3, 28 }, { 3, 2, 30 })
box(HAIR, { -4, -3, 24 }, { 3, -2, 27 })
box(LEATHER, { -4, -3, 29 }, { 3, 2, 29 })
box(GLASS, { -3, 3, 28 }, { -2, 3, 29 })
box(GLASS, { 1, 3, 28 }, { 2, 3, 29 })
box("#20242e", { -3, 2, 25 }, { -3, 2, 26 })
box("#20242e", { 2, 2, 25 }, { 2, 2, 26 })
box("#8f4f3c", { -1, 2, 24 }, { 0, 2, 24 })

for _, side in { "left", "right" } do
	-- The two cells of X that bound a limb, counted outwards from the middle.
	local function across(inner: number, outer: number): (number, number)
		if side == "left" then
			return -1 - outer, -1 - inner
		end
		return inner, outer
	end

	local low, high = across(4, 6)
	vox.addPart(`{side} arm`)
	box(JACKET, { low, -1, 18 }, { high, 0, 22 })
	box(LINING, { low, -1, 18 }, { high, 0, 18 })
	vox.addPart(`{side} forearm`)
	box(SKIN, { low, -1, 12 }, { high, 0, 17 })
	box(LINING, { low, -1, 17 }, { high, 0, 17 })
	box(LEATHER, { low, -1, 14 }, { high, 0, 14 })

	low, high = across(1, 3)
	vox.addPart(`{side} thigh`)
	box(TROUSERS, { low, -2, 8 }, { high, 1, 12 })
	vox.addPart(`{side} shin`)
	box(TROUSERS, { low, -2, 3 }, { high, 1, 7 })
	box(LEATHER, { low, -2, 3 }, { high, 1, 4 })
	vox.addPart(`{side} foot`)
	box(LEATHER, { low, -2, 0 }, { high, 1, 2 })
	box(LEATHER, { low, 2, 0 }, { high, 2, 1 })
	box(SOLE, { low, -2, 0 }, { high, 2, 0 })
end

return nil
