local ids = require("./ids")

local items = ids.load.Items(world)
local sword = items.byKey[ids.ItemsKey.Sword]
local upgrade = items.byKey[sword.upgrade]
assert(upgrade.rarity == ids.ItemsRarity.Rare)
local text = `{sword.id} {sword.price} {sword.weight} {sword.tags[2]} {upgrade.id} {upgrade.rarity}|`

local odd = ids.load.Odd(world)
local matches = 0
for _, key in ids.OddKey do
	matches += if odd.byKey[key].word == key then 1 else 0
end
text ..= `{odd.rows[1].text}|{matches} `

local first = ids.load.Loot(world).byKey[-1]
text ..= `{tonumber(first.tint:sub(2, 3), 16)} {tonumber(first.tint:sub(8), 16)} {first.at.y} {first.next} `
text ..= `{first.drops[1].maxCount} {first.grid[2][2]} {first.chance or "none"}|{ids.Clip.Wave}`

assert(#ids.load.Empty(world).rows == 0)
assert(ids.load.Items({ sword }).byKey.sword == sword)
assert(table.isfrozen(items.rows) and table.isfrozen(sword) and table.isfrozen(first.grid[2]))

-- While a script loads, only an error can say anything.
error(table.concat({ string.byte(text, 1, -1) }, " "))
