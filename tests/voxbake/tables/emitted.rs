//! Tables in the folder that `--emit` keeps.

use serde_json::{Value, json};
use voxcade_harness::Sandbox;

use super::{ITEMS_CSV, item_rows, items};

/// Builds into `out`, and gives how many files were written and how many removed.
#[track_caller]
fn emit(sandbox: &Sandbox, source: &str) -> Value {
    let reply = sandbox.run(&format!("voxbake build {source} --emit out --json")).ok().json();
    json!([reply["emitted"]["written"], reply["emitted"]["removed"]])
}

fn emitted_rows(sandbox: &Sandbox) -> Value {
    serde_json::from_slice(&sandbox.read("out/tables/items.json")).unwrap()
}

#[test]
fn an_emitted_table_is_the_exported_one_and_follows_its_sheet() {
    let sandbox = items("items.csv", ITEMS_CSV);
    assert_eq!(emit(&sandbox, "."), json!([2, 0]));
    assert_eq!(emitted_rows(&sandbox), item_rows());
    let expected = [
        json!(["model", "models/sword", ["models/sword.glb"]]),
        json!(["table", "items", ["tables/items.json"]]),
    ];
    assert_eq!(crate::emit::indexed(&sandbox), expected);
    sandbox.run("voxbake export baked/main.vxpack --asset items -o .exported/items.json").ok();
    assert!(sandbox.read("out/tables/items.json") == sandbox.read(".exported/items.json"));

    assert_eq!(emit(&sandbox, "."), json!([0, 0]));
    sandbox.write("items.csv", ITEMS_CSV.replace("120", "99"));
    assert_eq!(emit(&sandbox, "."), json!([1, 0]));
    assert_eq!(emitted_rows(&sandbox)[0]["price"], 99);

    std::fs::remove_file(sandbox.path("items.json")).unwrap();
    assert_eq!(emit(&sandbox, "."), json!([0, 1]));
    assert!(!sandbox.path("out/tables").exists());
}

#[test]
fn a_mod_emits_the_rows_of_its_base_with_its_own() {
    let sandbox = items("items.csv", ITEMS_CSV);
    sandbox.run("voxbake build -o game.vxpack").ok();
    let rows = json!([{"id": "sword", "extends": "sword", "price": 99}]);
    sandbox.write(".mod/mod.json", json!({"tables": {"items": {"rows": rows}}}).to_string());
    assert_eq!(emit(&sandbox, ".mod --base game.vxpack"), json!([1, 0]));
    let mut expected = item_rows();
    expected[0]["price"] = 99.into();
    assert_eq!(emitted_rows(&sandbox), expected);
}
