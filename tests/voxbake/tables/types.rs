//! What each type of field reads, and what empty cells and `extends` come to.

use serde_json::json;
use voxcade_pack::Kind;

use super::{ITEMS_CSV, column, declare, item_fields, item_rows, items, rows, table};
use crate::project::{PACK, Project, game, names};

#[test]
fn export_gives_every_field_of_every_row_in_order() {
    let sandbox = items("data/items.csv", ITEMS_CSV);
    sandbox.bake();
    sandbox.run(&format!("voxbake export {PACK} --asset items -o out/items.json")).ok();
    let first = r#"{"id":"sword","price":120,"weight":3.5,"stackable":false,"rarity":"common","tags":["metal","sharp"],"upgrade":"greatsword","model":"models/sword"},"#;
    let text = sandbox.text("out/items.json");
    assert_eq!(text.lines().nth(1).unwrap().trim(), first);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), item_rows());
}

#[test]
fn json_rows_and_several_files_feed_one_table() {
    let all = item_rows();
    let sandbox = items("a.tsv", ITEMS_CSV.lines().take(2).collect::<Vec<_>>().join("\n"));
    sandbox.write("more/b.json", json!([all[1]]).to_string());
    declare(&sandbox, "items", &item_fields(), &json!({"rows": ["a.tsv", "more/*.json"]}));
    sandbox.write("a-first.json", json!({"tables": {"items": {"rows": [all[2]]}}}).to_string());
    assert_eq!(rows(&sandbox.bake(), "items"), all);
}

#[test]
fn colours_vectors_lists_and_records_have_a_spelling_for_cells() {
    let drop =
        json!({"type": "record", "fields": {"item": "string", "times": {"type": "int", "default": 1}}});
    let fields = json!([
        ["id", "int"],
        ["tint", "colour"],
        ["at", "vector"],
        ["size", {"type": "vector", "size": 2, "default": [1, 1]}],
        ["drops", {"type": "list", "of": drop}],
        ["best", drop],
        ["grid", {"type": "list", "of": {"type": "list", "of": "int"}}],
    ]);
    let csv = r##"id,tint,at,size,drops,best.item,best.times,grid
1,#FF8800,1 2.5 -3,,gem:2|coin,gem,,"[[1, 2], []]"
2,00ff0080,"(1, 2, 3)",4|5,"[{""item"": ""a:b""}]",,3,"##;
    let expected = json!([
        {"id": 1, "tint": "#ff8800", "at": [1.0, 2.5, -3.0], "size": [1.0, 1.0], "grid": [[1, 2], []],
            "drops": [{"item": "gem", "times": 2}, {"item": "coin", "times": 1}], "best": {"item": "gem", "times": 1}},
        {"id": 2, "tint": "#00ff0080", "at": [1.0, 2.0, 3.0], "size": [4.0, 5.0], "grid": [],
            "drops": [{"item": "a:b", "times": 1}], "best": {"item": "", "times": 3}},
    ]);
    let sandbox = table(fields.clone(), csv);
    assert_eq!(rows(&sandbox.bake(), "t"), expected);
    declare(&sandbox, "t", &fields, &json!({"rows": expected}));
    assert_eq!(rows(&sandbox.bake(), "t"), expected);
}

#[test]
fn an_empty_cell_is_the_default_or_null_or_empty() {
    let fields = json!([
        ["id", "string"],
        ["both", {"type": "int", "default": 4, "optional": true}],
        ["maybe", {"type": "string", "optional": true}],
        ["text", "string"],
        ["list", {"type": "list", "of": "int"}],
    ]);
    let expected = json!([{"id": "a", "both": 4, "maybe": null, "text": "", "list": []}]);
    for csv in ["id,both,maybe,text,list\na,,, ,", "id\na"] {
        assert_eq!(rows(&table(fields.clone(), csv).bake(), "t"), expected);
    }
}

#[test]
fn a_row_takes_what_it_leaves_empty_from_the_row_that_it_extends() {
    let stats =
        json!({"type": "record", "fields": {"attack": "int", "health": {"type": "int", "default": 1}}});
    let csv = "id,extends,stats.attack,stats.health\nking,chief,,90\nchief,goblin,7,\ngoblin,,2,10";
    let sandbox = table(json!([["id", "string"], ["stats", stats]]), csv);
    let expected =
        json!([{"attack": 7, "health": 90}, {"attack": 7, "health": 10}, {"attack": 2, "health": 10}]);
    assert_eq!(column(&sandbox, "t", "stats"), expected);
}

#[test]
fn a_pack_pulls_in_all_that_its_tables_name() {
    let sandbox = game(".");
    let kinds = ["model", "sprite", "sound", "script", "prefab"];
    let mut fields = vec![json!(["id", "string"]), json!(["zone", {"type": "ref", "table": "zones"}])];
    fields.extend(kinds.map(|kind| json!([kind, kind])));
    sandbox.write("t.csv", "id,zone,model,sprite,sound,script,prefab\na,7,crate,spark,pew,spin,robot");
    declare(&sandbox, "t", &fields.into(), &json!({"rows": "t.csv"}));
    declare(&sandbox, "zones", &json!([["number", "int"]]), &json!({"rows": [{"number": 7}]}));
    declare(&sandbox, "other", &json!([["id", "string"]]), &json!({"rows": []}));
    sandbox.manifest(r#"{"packs": [{"include": ["tables/t"]}]}"#);
    let pack = sandbox.bake();
    let expected = json!([{"id": "a", "zone": 7, "model": "models/crate", "sprite": "sprites/spark", "sound": "pew",
        "script": "scripts/spin", "prefab": "robot"}]);
    assert_eq!(rows(&pack, "t"), expected);
    assert_eq!(names(&pack, Kind::Table), ["t", "zones"]);
    assert_eq!(names(&pack, Kind::Model), ["models/crate", "models/robot"]);
    assert_eq!(names(&pack, Kind::Prefab), ["robot"]);
}
