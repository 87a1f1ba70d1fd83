//! The manual's example, and the stored fixture.

use serde_json::Value;
use voxcade_harness::{Sandbox, code_block, repository};
use voxcade_pack::Pack;

use crate::project::Project;

#[test]
fn the_manuals_example_works() {
    let block = |language| code_block("docs/tables.md", language);
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init .").ok();
    sandbox.write("data/items.csv", block("csv"));
    sandbox.write("items.json", block("json"));
    sandbox.write("shop.luau", block("luau"));
    sandbox.write(
        "shop.json",
        r#"{"prefabs": {"shop": {"components": [{"type": "Script", "script": "shop"}]}}}"#,
    );
    for line in block("sh").lines() {
        assert!(!sandbox.run(line).ok().stderr.contains("warning"));
    }
    let rows: Value = serde_json::from_str(&sandbox.text("out/items.json")).unwrap();
    assert_eq!(rows[0]["model"], "models/beetle");
    assert!(sandbox.text("out/assets.ts").contains("  BeetleShell: \"beetle-shell\",\n"));
}

#[test]
fn the_first_format_of_tables_keeps_opening() {
    let fixture = |name: &str| repository(&format!("tests/fixtures/tables/{name}"));
    let pack = Pack::open(fixture("mod.vxpack")).unwrap();
    let table = pack.table("things").unwrap();
    assert_eq!(table.to_json(), std::fs::read_to_string(fixture("things.json")).unwrap());
    assert_eq!(table.patched_rows().unwrap().len(), 1);
}
