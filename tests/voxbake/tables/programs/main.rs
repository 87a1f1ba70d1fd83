mod ids;

use ids::{ClipId, EmptyTable, ItemsKey, ItemsRarity, ItemsTable, LootKey, LootTable, OddKey, OddTable};

fn read(table: &str) -> String {
    std::fs::read_to_string(format!(".rows/{table}.json")).unwrap()
}

fn main() {
    let items = ItemsTable::load(&read(ItemsTable::NAME)).unwrap();
    let sword = items.get(ItemsKey::Sword).unwrap();
    let upgrade = items.get(sword.upgrade.as_ref().unwrap()).unwrap();
    assert_eq!(upgrade.rarity, ItemsRarity::Rare);
    print!("{} {} {} {} ", sword.id, sword.price, sword.weight, sword.tags[1]);
    print!("{} {}|", upgrade.id, upgrade.rarity.name());

    let odd = OddTable::load(&read("odd")).unwrap();
    let matches = OddKey::ALL.iter().filter(|key| odd.get(key).unwrap().word.name() == key.key());
    print!("{}|{} ", odd.rows()[0].text, matches.count());

    let loot = LootTable::load(&read("loot")).unwrap();
    let first = loot.get(-1).unwrap();
    assert_eq!(loot.get(LootKey::Key7).unwrap().tint, [0, 255, 0, 255]);
    print!("{} {} {} {} ", first.tint[0], first.tint[3], first.at[1], first.next.unwrap());
    print!("{} {} {}|", first.drops[0].max_count, first.grid[1][1], first.chance.map_or("none", |_| "some"));
    print!("{}", ClipId::Wave.name());

    assert!(EmptyTable::load(&read("empty")).unwrap().rows().is_empty());
    assert!(ItemsTable::load(&read("odd")).unwrap_err().starts_with("row 1: price: expected a number"));
    assert!(ItemsTable::load(&read("items")[..90]).is_err());
}
