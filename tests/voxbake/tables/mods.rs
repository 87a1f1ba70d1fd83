//! A mod adds and replaces rows.

use serde_json::{Value, json};
use voxcade_harness::Sandbox;

use super::{ITEMS_CSV, items, rows};
use crate::project::Project;

/// A mod in a hidden folder, which its base does not take in.
fn with_mod(table: Value, csv: &str) -> Sandbox {
    let sandbox = items("items.csv", ITEMS_CSV);
    sandbox.run("voxbake build -o game.vxpack").ok();
    sandbox.write(".mod/mod.json", json!({"tables": {"items": table}}).to_string());
    sandbox.write(".mod/rows.csv", csv);
    sandbox
}

const BUILD: &str = "voxbake build .mod --base game.vxpack -o mod.vxpack";

#[test]
fn a_mod_replaces_rows_in_place_and_adds_others_at_the_end() {
    let csv = "id,extends,price,weight,rarity,upgrade\naxe,sword,,9,,007\n007,,6,1,rare,\nsword,sword,99,,,";
    let sandbox = with_mod(json!({"rows": "rows.csv"}), csv);
    sandbox.run(BUILD).ok();
    let pack = sandbox.pack("mod.vxpack");
    let brief = |row: &Value| json!([row["id"], row["price"], row["stackable"], row["model"]]);
    let expected = [
        json!(["sword", 99, false, "models/sword"]),
        json!(["greatsword", 1400, false, null]),
        json!(["007", 6, false, null]),
        json!(["axe", 99, false, "models/sword"]),
    ];
    assert_eq!(rows(&pack, "items").as_array().unwrap().iter().map(brief).collect::<Vec<_>>(), expected);
    let table = pack.table("items").unwrap();
    let own: Vec<_> = table.patched_rows().unwrap().map(|row| row.get("id").unwrap().to_string()).collect();
    assert_eq!(own, ["sword", "007", "axe"]);
}

#[test]
fn a_mod_can_drop_the_rows_of_its_base() {
    let sandbox =
        with_mod(json!({"rows": "rows.csv", "replace": true}), "id,price,weight,rarity\naxe,1,1,rare");
    sandbox.run(BUILD).ok();
    let pack = sandbox.pack("mod.vxpack");
    assert_eq!(rows(&pack, "items").as_array().unwrap().len(), 1);
    assert!(pack.table("items").unwrap().patched_rows().is_none());
}

#[test]
fn a_mods_rows_get_the_checks_of_its_base() {
    let sandbox = with_mod(json!({"rows": "rows.csv"}), "id,price,weight,rarity\naxe,-1,1,rare");
    sandbox.run(BUILD).fails(1, &["rows.csv:2:5: error: `price` must be at least 0"]);
    sandbox.run("voxbake check .mod").fails(0, &["warning: these rows were skipped", "`--base`"]);
}
