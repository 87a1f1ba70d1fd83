--!strict
-- Lays tiles of coast end to end, each with something adrift beside it. A signal that names a country changes them.

type Coast = { entity: Entity, country: string, laid: number, newest: Entity? }
type Country = { shores: { string }, adrift: { string } }

local TILE = 24
-- The first tile lies this far down the screen from the entity, so that the picture starts full.
local FIRST = 60

local COUNTRIES: { [string]: Country } = {
	forest = { shores = { "glacier-shore-forest", "glacier-shore-forest", "glacier-shore-camp" }, adrift = { "glacier-floes", "glacier-floes-other" } },
	graveyard = { shores = { "glacier-shore-camp", "glacier-shore-forest" }, adrift = { "glacier-wreck", "glacier-wreck-other", "glacier-floes" } },
	lair = { shores = { "glacier-shore-crystal" }, adrift = { "glacier-floes", "glacier-floes-other" } },
}

local function lay(self: Coast, position: vector)
	local country = COUNTRIES[self.country]
	self.laid += 1
	self.newest = world.spawn(country.shores[self.laid % #country.shores + 1], { position = position })
	local aside = vector.create(if self.laid % 2 == 0 then 6 else -6, 0.1, 0)
	world.spawn(country.adrift[self.laid % #country.adrift + 1], { position = position + aside })
end

return {
	properties = { country = "forest", laid = 0, newest = { type = "entity" } },

	spawn = function(self: Coast)
		lay(self, world.position(self.entity) + vector.create(0, 0, FIRST))
	end,

	update = function(self: Coast)
		local ahead = world.position(self.newest :: Entity) - vector.create(0, 0, TILE)
		if ahead.z >= world.position(self.entity).z then
			lay(self, ahead)
		end
	end,

	signal = function(self: Coast, name: string)
		if COUNTRIES[name] then
			self.country = name
		end
	end,
}
