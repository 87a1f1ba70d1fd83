--!strict
-- Builds a level from rows of letters, with a forest around it.

type Map = { entity: Entity, rows: { string } }
type Tile = { ground: string, top: string? }

local TILE_SIZE = 3
local FOREST_TILES = 5

local LEGEND: { [string]: Tile } = {
	[" "] = { ground = "grass" },
	["."] = { ground = "paving" },
	["#"] = { ground = "grass", top = "hedge" },
	["o"] = { ground = "grass", top = "pumpkin" },
	["T"] = { ground = "paving", top = "tomb" },
	["i"] = { ground = "paving", top = "lamp" },
}

-- Turning tiles at random hides that they repeat.
local function place(prefab: string, position: vector)
	world.spawn(prefab, { position = position, rotation = vector.create(0, 90 * math.random(4), 0) })
end

local function build(tile: Tile, position: vector)
	place(tile.ground, position)
	if tile.top then
		place(tile.top, position)
	elseif tile.ground == "grass" and math.random() < 0.4 then
		place("flowers", position)
	end
end

local function plant(position: vector)
	place("grass", position)
	if math.random() < 0.45 then
		place("tree", position + vector.create(math.random() - 0.5, 0, math.random() - 0.5))
	end
end

return {
	properties = { rows = { type = "list" } },

	spawn = function(self: Map)
		local depth = #self.rows
		local width = #self.rows[1]
		for row = 1 - FOREST_TILES, depth + FOREST_TILES do
			for column = 1 - FOREST_TILES, width + FOREST_TILES do
				local position = vector.create(column - (width + 1) / 2, 0, row - (depth + 1) / 2) * TILE_SIZE
				if row < 1 or row > depth or column < 1 or column > width then
					plant(position)
				else
					local letter = string.sub(self.rows[row], column, column)
					build(assert(LEGEND[letter], `the legend has no "{letter}", as in row {row} of the map`), position)
				end
			end
		end
	end,
}
