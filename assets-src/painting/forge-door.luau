--!strict
-- The slab of riveted steel that shuts the Forgemaster's hearth.

local forge = require("./lib/forge")

vox.rename("door")
forge.plate(forge.steel, { 0, -7, 0 }, { 16, 7, 9 }, 4)
forge.pair(forge.heat[2], { 0, -4, 1 }, { 13, 4, 7 })
forge.both({ 0, -2, 9 }, { 13, 2, 10 }, function(x: number, y: number): number?
	return if (x + y) // 3 % 2 == 0 then forge.brass[4] else forge.soot
end)
for x = 0, 12, 4 do
	forge.pair(forge.iron[2], { x, 4, 10 }, { x, 4, 10 })
	forge.pair(forge.iron[2], { x, -4, 10 }, { x, -4, 10 })
	forge.pair(forge.heat[1], { x, 7, 2 }, { x, 7, 6 })
end
forge.origin(4)
