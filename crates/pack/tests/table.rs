//! Tables give back what was written, and refuse what cannot be read.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use voxcade_pack::{Blob, FieldType, Table, TableField, TableSchema, TableSlot, TableWriter};

fn every_type() -> Blob {
    let schema = json!({"key": 1, "fields": [
        {"name": "name", "type": "string"},
        {"name": "id", "type": "int"},
        {"name": "flag", "type": "bool"},
        {"name": "tint", "type": "color"},
        {"name": "at", "type": "vector", "size": 2},
        {"name": "next", "type": "ref", "table": "t", "intKey": true, "optional": true},
        {"name": "drops", "type": "list", "of": {"type": "record", "fields": [{"name": "odds", "type": "float"}]}},
    ]});
    let mut writer = TableWriter::default();
    let mut cells = Vec::new();
    for (id, next) in [(7, TableSlot::int(-8)), (-8, TableSlot::NULL)] {
        let drop = writer.add_items(&[TableSlot::float(0.25)]);
        cells.extend([
            writer.add_text("é\"\n"),
            TableSlot::int(id),
            TableSlot::bool(id > 0),
            TableSlot::color([1, 2, 3, if id > 0 { 255 } else { 4 }]),
            writer.add_items(&[1.5, -2.0].map(TableSlot::float)),
            next,
            writer.add_items(&[drop]),
        ]);
    }
    writer.finish(&serde_json::from_value(schema).unwrap(), &cells, Some(&[1]))
}

#[test]
fn every_type_comes_back() {
    let entry = every_type();
    let table = Table::from_entry("t", entry.bytes()).unwrap();
    let row = |id: i64, flag: bool, tint: &str, next: Value| json!({"name": "é\"\n", "id": id, "flag": flag, "tint": tint, "at": [1.5, -2.0], "next": next, "drops": [{"odds": 0.25}]});
    let rows: Value = serde_json::from_str(&table.to_json()).unwrap();
    assert_eq!(rows, json!([row(7, true, "#010203", json!(-8)), row(-8, false, "#01020304", json!(null))]));
    assert_eq!(table.row(-8).unwrap().get("flag").unwrap().as_bool(), Some(false));
    assert!(table.row(9).is_none());
    let patched = table.patched_rows().unwrap().map(|row| row.get("id").unwrap().as_i64());
    assert_eq!(patched.collect::<Vec<_>>(), [Some(-8)]);
}

#[test]
fn a_cut_entry_is_refused_and_a_changed_one_is_refused_or_readable() {
    let entry = every_type();
    for length in 0..entry.bytes().len() {
        assert!(Table::from_entry("t", &entry.bytes()[..length]).is_err(), "{length}");
        for flip in [0x01, 0x80, 0xff] {
            let mut bytes = entry.bytes().to_vec();
            bytes[length] ^= flip;
            if let Ok(table) = Table::from_entry("t", &bytes) {
                assert!(serde_json::from_str::<Value>(&table.to_json()).is_ok());
            }
        }
    }
}

#[test]
fn shared_text_cannot_stand_for_a_vast_table() {
    let mut writer = TableWriter::default();
    let text = writer.add_text(&"x".repeat(1 << 20));
    let schema = TableSchema::new(0, vec![TableField::new("id", FieldType::String)]);
    let entry = writer.finish(&schema, &[text; 2000], None);
    let error = Table::from_entry("t", entry.bytes()).unwrap_err();
    assert!(error.to_string().contains("limit of 1 GiB"), "{error}");
}
