//! The rows of a table, from delimited text or a workbook.

#[allow(dead_code)]
#[path = "../../../tests/voxbake/tables/workbook_file.rs"]
mod workbook_file;

use tempfile::TempDir;
use voxcade_pack::Pack;

const DECLARATION: &str = r#"{"tables": {"t": {"rows": "t.csv", "fields": {
    "id": "string",
    "n": {"type": "float", "default": 1},
    "at": {"type": "vector", "optional": true},
    "next": {"type": "ref", "table": "t", "optional": true},
    "drops": {"type": "list", "of": "record", "fields": {"count": "int", "tint": {"type": "color", "optional": true}}}
}}}}"#;

const ROWS: &str = "id,extends,n,at,next,drops\na,,1.5,1 2 3,b,1:#ff8800|2\nb,a,,,,";

pub fn samples() -> Vec<Vec<u8>> {
    let sheets = [("A", workbook_file::cells(ROWS))];
    let quoted = "Title\r\nid;n;drops\r\n\"a\r\n\"\"\";1.234,5;\"[{\"\"count\"\": 1}]\"";
    vec![ROWS.into(), quoted.into(), workbook_file::xlsx(&sheets), workbook_file::ods(&sheets)]
}

/// A workbook is told by its content.
pub fn sheet(bytes: &[u8]) -> bool {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("t.json"), DECLARATION).unwrap();
    std::fs::write(folder.path().join("t.csv"), bytes).unwrap();
    let outcome =
        pipeline::bake(&pipeline::Options { dir: folder.path().into(), ..Default::default() }, &|_, _| {});
    assert!(outcome.diagnostics.iter().all(|found| !found.to_string().contains('\u{1b}')));
    if outcome.diagnostics.iter().any(pipeline::Diagnostic::is_error) {
        return false;
    }
    let pack = Pack::from_vec(outcome.packs[0].file.to_vec().unwrap()).unwrap();
    serde_json::from_str::<serde_json::Value>(&pack.table("t").unwrap().to_json()).unwrap();
    true
}
