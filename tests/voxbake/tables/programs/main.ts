import { ClipId, ItemsKey, ItemsRarity, OddKey, loadEmpty, loadItems, loadLoot, loadOdd } from "./ids";
import type { ItemsRow } from "./ids";

declare const require: (module: string) => any;
const assert = require("assert");
const read = (table: string): string => require("fs").readFileSync(`.rows/${table}.json`, "utf8");
const print = (text: string): void => require("process").stdout.write(text);

const items = loadItems(read("items"));
const sword: ItemsRow = items.byKey.get(ItemsKey.Sword)!;
const upgrade = items.byKey.get(sword.upgrade!)!;
const rarity: ItemsRarity = upgrade.rarity;
print(`${sword.id} ${sword.price} ${sword.weight} ${sword.tags[1]} ${upgrade.id} ${rarity}|`);

const odd = loadOdd(JSON.parse(read("odd")));
const keys = (Object.keys(OddKey) as (keyof typeof OddKey)[]).map((id) => OddKey[id]);
print(`${odd.rows[0]!.text}|${keys.filter((key) => odd.byKey.get(key)!.word === key).length} `);

const first = loadLoot(read("loot")).byKey.get(-1)!;
print(`${parseInt(first.tint.slice(1, 3), 16)} ${parseInt(first.tint.slice(7), 16)} ${first.at[1]} ${first.next} `);
print(`${first.drops[0]!.maxCount} ${first.grid[1]![1]} ${first.chance ?? "none"}|${ClipId.Wave}`);

assert.equal(loadEmpty(read("empty")).rows.length, 0);
assert.throws(() => loadItems(read("odd")), /items\[0\]\.price is not of its type/);
// @ts-expect-error: rows are typed.
assert.ok(sword.rarity !== "epic");
