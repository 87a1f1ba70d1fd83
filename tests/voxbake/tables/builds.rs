//! Tables in the cache, `watch`, `inspect`, `diff`, the report and the schema.

use std::fs::{self, File};

use serde_json::json;
use voxcade_harness::{Running, Sandbox, eventually};

use super::{ITEMS_CSV, column, declare, items, rows};
use crate::project::{PACK, Project, project, settle};

fn with_shops() -> Sandbox {
    let sandbox = items("items.csv", ITEMS_CSV);
    sandbox.write("shops.csv", "id,sells\nforge,007");
    let fields = json!([["id", "string"], ["sells", {"type": "ref", "table": "items"}]]);
    declare(&sandbox, "shops", &fields, &json!({"rows": "shops.csv"}));
    sandbox
}

#[test]
fn only_what_an_edit_touches_is_read_again() {
    let sandbox = with_shops();
    let counts = || {
        settle();
        let reply = sandbox.run("voxbake build --json").ok().json();
        (reply["imported"].clone(), reply["cached"].clone())
    };
    assert_eq!(counts(), (json!(3), json!(0)));
    let first = sandbox.read(PACK);
    assert_eq!(counts(), (json!(0), json!(3)));
    sandbox.write("shops.csv", "id,sells\nforge,sword");
    assert_eq!(counts(), (json!(1), json!(2)));
    sandbox.write("shops.csv", "id,sells\nforge,007");
    assert_eq!(counts(), (json!(0), json!(3)));
    assert_eq!(sandbox.read(PACK), first);
}

#[test]
fn a_known_table_is_checked_again_when_what_it_names_goes() {
    let sandbox = with_shops();
    sandbox.bake();
    sandbox.write("items.csv", ITEMS_CSV.replace("007", "008"));
    sandbox.run("voxbake build").fails(1, &["shops.csv:2:7: error: the table `items` has no row `007`"]);
    sandbox.write("items.csv", ITEMS_CSV);
    fs::rename(sandbox.path("models"), sandbox.path("weapons")).unwrap();
    assert_eq!(column(&sandbox, "items", "model")[0], "weapons/sword");
    fs::remove_dir_all(sandbox.path("weapons")).unwrap();
    sandbox.run("voxbake build").fails(1, &["items.csv:2:51: error: there is no model named `sword`"]);
}

#[test]
fn watch_follows_a_sheet() {
    let sandbox = items("items.csv", ITEMS_CSV);
    let log = File::create(sandbox.path("log.txt")).unwrap();
    let _watch = Running(sandbox.command("voxbake watch").stderr(log).spawn().unwrap());
    for price in [120, 130] {
        sandbox.write("items.csv", ITEMS_CSV.replace("120", &price.to_string()));
        let is_there =
            || sandbox.path(PACK).exists() && rows(&sandbox.pack(PACK), "items")[0]["price"] == price;
        eventually("the price", || is_there().then_some(()));
    }
}

#[test]
fn diff_goes_row_by_row() {
    let sandbox = items("items.csv", ITEMS_CSV);
    sandbox.run("voxbake build -o old.vxpack").ok();
    sandbox.write("items.csv", ITEMS_CSV.replace("120,3.5", "130,4").replace("007", "dagger"));
    sandbox.run("voxbake build -o new.vxpack").ok();
    let expected = "changed table items\n  + dagger\n  - 007\n  ~ sword: price 120 → 130, weight 3.5 → 4.0\n";
    assert_eq!(sandbox.run("voxbake diff old.vxpack new.vxpack").ok().stdout, expected);
    let changes = &sandbox.run("voxbake diff old.vxpack new.vxpack --json").json()["changed"][0]["rows"];
    assert_eq!(changes["added"], json!(["dagger"]));
    assert_eq!(changes["changed"][0]["fields"][0], json!({"name": "price", "old": 120, "new": 130}));
}

#[test]
fn inspect_and_the_report_show_a_table() {
    let sandbox = items("items.csv", ITEMS_CSV.replace("007", "<script>"));
    sandbox.run("voxbake build --report report.html").ok();
    assert!(sandbox.run(&format!("voxbake inspect {PACK}")).ok().stdout.contains("3 rows of 8 fields"));
    let report = sandbox.text("report.html");
    assert!(report.contains("<summary>3 rows</summary>") && report.contains("<td>&lt;script&gt;<td>5"));
}

#[test]
fn a_table_has_a_schema_for_its_json_rows() {
    let sandbox = items("items.csv", ITEMS_CSV);
    let schema = sandbox.run("voxbake schema --table items").ok().json();
    let row = &schema["items"];
    assert_eq!(row["properties"]["price"], json!({"type": "integer", "minimum": 0.0}));
    assert_eq!(row["anyOf"][1]["required"], json!(["price", "weight", "rarity"]));
    sandbox.bake();
    assert_eq!(sandbox.run(&format!("voxbake schema --table items {PACK}")).ok().json(), schema);
    sandbox.run("voxbake schema --table itms").fails(1, &["did you mean `items`?"]);
}

#[test]
fn a_script_is_checked_with_the_tables_that_it_reads() {
    let sandbox = project(&[
        ("game.json", r#"{"prefabs": {"shop": {"components": [{"type": "Script", "script": "shop"}]}}}"#),
        ("shop.luau", "local t = world.table('t')\nreturn {properties = {n = t.byKey.a.n}}"),
        ("t.csv", "id,n\na,1"),
    ]);
    declare(&sandbox, "t", &json!([["id", "string"], ["n", "int"]]), &json!({"rows": "t.csv"}));
    sandbox.manifest(r#"{"packs": [{"include": ["prefabs/shop"]}]}"#);
    assert_eq!(column(&sandbox, "t", "n"), json!([1]));
    sandbox.write("t.csv", "id,n\nb,1");
    sandbox.run("voxbake build").fails(1, &["shop.luau:2:"]);
    sandbox.write("t.csv", "id,n\na,one");
    assert_eq!(super::mistakes(&sandbox), ["t.csv:2:3: error: `n` must be a whole number, but it is `one`"]);
}
