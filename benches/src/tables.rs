//! A table from CSV to a pack, beside the csv crate reading the same rows into structs.

use std::path::Path;

use serde::Deserialize;
use tempfile::TempDir;

use crate::measure::{best_of, cpu_time, show, voxbake};
use crate::project::write;
use crate::random::Random;

const DECLARATION: &str = r#"{"tables": {"items": {"rows": "items.csv", "fields": {
    "id": "string",
    "name": "string",
    "price": {"type": "int", "min": 0},
    "level": {"type": "int", "min": 1, "max": 99},
    "weight": "float",
    "stackable": "bool",
    "rarity": {"type": "enum", "values": ["common", "rare", "epic"]},
    "tags": {"type": "list", "of": "string"},
    "upgrade": {"type": "ref", "table": "items", "optional": true},
    "salvage": {"type": "ref", "table": "items"}
}}}}"#;

/// The peer splits no list, and checks no range, key or reference.
#[derive(Deserialize)]
#[allow(dead_code, reason = "it is only read into")]
struct Item {
    id: String,
    name: String,
    price: i64,
    level: i64,
    weight: f64,
    stackable: bool,
    rarity: Rarity,
    tags: String,
    upgrade: Option<String>,
    salvage: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rarity {
    Common,
    Rare,
    Epic,
}

/// References go to random rows, before and after their own.
fn project(rows: u32) -> TempDir {
    let mut random = Random(1);
    let mut text = "id,name,price,level,weight,stackable,rarity,tags,upgrade,salvage\n".to_owned();
    for row in 0..rows {
        let price = random.within(0..100_000);
        let level = random.within(1..100);
        let weight = f64::from(random.within(1..10_000)) / 100.0;
        let stackable = random.within(0..2) == 1;
        let rarity = ["common", "rare", "epic"][random.within(0..3) as usize];
        let tags = ["metal|sharp", "wood", "cloth|light|magic", ""][random.within(0..4) as usize];
        let upgrade = if stackable { String::new() } else { format!("item-{}", random.within(0..rows)) };
        let salvage = random.within(0..rows);
        text += &format!(
            "item-{row},Item number {row},{price},{level},{weight},{stackable},{rarity},{tags},{upgrade},item-{salvage}\n"
        );
    }
    let folder = TempDir::new().unwrap();
    write(folder.path(), "src/items.csv", text);
    write(folder.path(), "src/tables.json", DECLARATION);
    folder
}

fn read_with_csv(folder: &Path) -> f64 {
    let mut items: Vec<Item> = Vec::new();
    // The time to free them is not counted.
    cpu_time(|| {
        let reader = csv::Reader::from_path(folder.join("src/items.csv")).unwrap();
        items = reader.into_deserialize().collect::<Result<_, _>>().unwrap();
    })
}

pub fn run() {
    let small = project(100_000);
    let large = project(1_000_000);
    let bake = |folder: &TempDir| {
        std::fs::remove_file(folder.path().join("main.vxpack")).ok();
        voxbake(folder.path(), &["build", "src", "--no-cache", "-o", "main.vxpack", "--jobs", "1"])
    };
    let mut peak = 0.0;
    let mut bake_large = || {
        let used = bake(&large);
        peak = used.peak_mib.max(peak);
        used.cpu
    };
    let [peer, ours, tenfold] =
        best_of(7, [&mut || read_with_csv(small.path()), &mut || bake(&small).cpu, &mut bake_large]);
    show("100,000 rows, read by csv", peer, "");
    show("100,000 rows, baked", ours, format!("{:.2}× the time", ours / peer));
    show("1,000,000 rows, baked", tenfold, format!("{:.1}× the time, {peak:.0} MiB at most", tenfold / ours));
}
