--!strict
-- The armies of the endless mode, each with its waves and each wave with its groups, from the tables in tables.json.

local waves: { [string]: any } = {}
local armyById: { [string]: any } = {}
local armies: { any } = {}

for _, row in world.table("endless-armies").rows do
	local army = table.clone(row)
	army.waves = {}
	armyById[row.id] = army
end

for _, row in world.table("endless-waves").rows do
	local wave = table.clone(row)
	wave.groups = {}
	waves[row.id] = wave
	table.insert(armyById[row.army].waves, wave)
end

for _, group in world.table("endless-groups").rows do
	table.insert(waves[group.wave].groups, group)
end

-- One with no waves yet has nothing to deal.
for _, row in world.table("endless-armies").rows do
	if #armyById[row.id].waves > 0 then
		table.insert(armies, armyById[row.id])
	end
end

return armies
