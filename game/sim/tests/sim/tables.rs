//! Scripts read the tables that users declare.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use voxcade_pack::Pack;
use voxcade_sim::{Content, Input, dev};

use crate::rig::{Play, bake_with};

const LEVEL: &str = r#"{"levels": {"test": {"script": "shop"}}}"#;
const LIST_ITEMS: &str = "local items = world.table('items')
    return {update = function()
        for _, row in items.rows do
            print(row.id, items.byKey[row.id].price, row.weight)
        end
    end}";

fn items(rows: Value) -> String {
    json!({"tables": {"items": {"fields": {"id": "string", "price": "int"}, "rows": rows}}}).to_string()
}

fn play(script: &str, price: u32) -> Play {
    let content = bake_with(&[LEVEL, &items(json!([{"id": "sword", "price": price}]))], &[("shop", script)]);
    Play::new(&content, 1, Default::default())
}

/// Bakes files into `NAME.vxpack` in `folder`.
fn bake(folder: &Path, name: &str, files: &[(&str, &str)], base: &[&PathBuf]) -> PathBuf {
    let dir = folder.join(name);
    std::fs::create_dir(&dir).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(dir.join(name), text).unwrap());
    let options =
        pipeline::Options { dir, base: base.iter().copied().cloned().collect(), ..Default::default() };
    let outcome = pipeline::bake(&options, &|_, _| {});
    assert_eq!(outcome.diagnostics, []);
    let path = folder.join(format!("{name}.vxpack"));
    std::fs::write(&path, outcome.packs[0].file.to_vec().unwrap()).unwrap();
    path
}

#[test]
fn a_reload_shows_the_new_rows() {
    let mut run = play(LIST_ITEMS, 120);
    run.world = dev::reload(run.to(1), play(LIST_ITEMS, 130).content().clone()).unwrap();
    assert_eq!(run.to(2).printed(), ["sword 120 nil", "sword 130 nil"]);
}

#[test]
fn a_handler_can_read_a_table_but_not_change_it() {
    let script = "return {update = function() print(world.table('items').byKey.sword.price) end}";
    assert_eq!(play(script, 120).to(1).printed(), ["120"]);
    for (body, phrase) in [
        ("world.table('items').rows[1].price = 0", "readonly"),
        ("world.table('items').byKey.axe = {}", "readonly"),
        ("world.table('itms')", "there is no table named `itms`"),
    ] {
        let mut run = play(&format!("return {{update = function() {body} end}}"), 1);
        let fault = run.world.step(Input::default()).unwrap_err().to_string();
        assert!(fault.contains(phrase), "{fault}");
    }
}

#[test]
fn the_rows_of_several_mods_add_up_also_over_a_newer_base() {
    let folder = tempfile::tempdir().unwrap();
    let game = |name, rows| {
        bake(
            folder.path(),
            name,
            &[("a.json", LEVEL), ("b.json", &items(rows)), ("shop.luau", LIST_ITEMS)],
            &[],
        )
    };
    let old = game(
        "old",
        json!([{"id": "sword", "price": 1}, {"id": "bow", "price": 2}, {"id": "gone", "price": 3}]),
    );
    let new = game("new", json!([{"id": "sword", "price": 10}, {"id": "bow", "price": 20}]));
    let modded = |name, table: Value| {
        bake(folder.path(), name, &[("a.json", &json!({"tables": {"items": table}}).to_string())], &[&old])
    };
    let axes = modded("axes", json!({"rows": [{"id": "axe", "price": 5}]}));
    let fields = json!({"id": "string", "price": "int", "weight": {"type": "int", "default": 7}});
    let heavy = modded("heavy", json!({"fields": fields, "rows": [{"id": "bow", "price": 6, "weight": 9}]}));
    let only = modded("only", json!({"replace": true, "rows": [{"id": "wand", "price": 8}]}));

    let listed = |packs: &[&PathBuf]| {
        let packs = packs.iter().map(|path| Arc::new(Pack::open(path).unwrap())).collect();
        Play::new(&Arc::new(Content::load(packs).unwrap()), 1, Default::default()).to(1).printed()
    };
    assert_eq!(listed(&[&new, &axes, &heavy]), ["sword 10 7", "bow 6 9", "axe 5 nil"]);
    assert_eq!(listed(&[&new, &only, &axes]), ["wand 8 nil", "axe 5 nil"]);
}
