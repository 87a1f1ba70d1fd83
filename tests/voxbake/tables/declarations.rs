//! Mistakes in what declares a table.

use serde_json::json;
use voxcade_harness::Sandbox;
use voxcade_pack::Kind;

use super::declare;
use crate::art::cube;
use crate::project::{Project, names, project};

#[test]
fn a_wrong_field_is_named_with_what_to_do() {
    let cases = [
        (json!("strng"), "did you mean `string`?"),
        (json!({"type": "int", "mn": 0}), "did you mean `min`?"),
        (json!({"type": "int", "min": 2, "max": 1}), "`min` is 2, but `max` is only 1"),
        (json!({"type": "int", "pattern": "a"}), "`pattern` means nothing for the type `int`"),
        (json!({"type": "int", "default": "x"}), "`x` must be a whole number"),
        (json!({"type": "string", "pattern": "("}), "not a regular expression"),
        (json!("enum"), "an `enum` needs `values`"),
        (json!({"type": "enum", "values": ["a", "a"]}), "`a` is in `values` twice"),
        (json!("list"), "a `list` needs `of`"),
        (json!({"type": "ref", "table": "item"}), "did you mean `items`?"),
        (json!({"type": "vector", "size": 5}), "from 2 to 4"),
    ];
    for (field, phrase) in cases {
        let sandbox = Sandbox::default();
        declare(&sandbox, "items", &json!([["id", "string"], ["x", field]]), &json!({"rows": []}));
        sandbox.run("voxbake check").fails(1, &["items.json:3:", phrase]);
    }
}

#[test]
fn a_wrong_key_or_path_is_named_with_what_to_do() {
    let cases = [
        (json!({"key": "nme"}), "did you mean `name`?"),
        (json!({"key": "weight"}), "`weight` is the key, so it must be text or an `int`"),
        (json!({"rows": "items.csv"}), "did you mean `data/items.csv`?"),
        (json!({"rows": "../items.csv"}), "there is no file `../items.csv` in the source folder"),
        (json!({"rows": "data/items.xls"}), "rows cannot be read from"),
        (json!({"rows": "data/*.ods"}), "matches no file of rows"),
    ];
    for (keys, phrase) in cases {
        let sandbox = project(&[("data/items.csv", "name\n")]);
        declare(&sandbox, "items", &json!([["name", "string"], ["weight", "float"]]), &keys);
        sandbox.run("voxbake check").fails(1, &["items.json:", phrase]);
    }
}

#[test]
fn another_programs_tables_are_left_alone() {
    let sandbox = project(&[
        ("a.json", r#"{"tables": {"users": {"columns": ["id"], "rows": 12}}}"#),
        ("b.json", r#"{"tables": [{"fields": {}}]}"#),
        ("c.json", r#"{"table": {"oak": {"legs": 4}}}"#),
    ]);
    sandbox.write("ship.vox", cube(1, 1));
    assert!(names(&sandbox.bake(), Kind::Table).is_empty());
    sandbox.write("d.json", r#"{"tabels": {"t": {"fields": {"id": "string"}, "rows": []}}}"#);
    sandbox.run("voxbake check").fails(0, &["d.json:1:2: warning", "did you mean `tables`?"]);
}
