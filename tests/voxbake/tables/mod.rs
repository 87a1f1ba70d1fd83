//! The tables that users declare.

mod workbook_file;

mod builds;
mod code;
mod declarations;
mod emitted;
mod limits;
mod manual;
mod mistakes;
mod mods;
mod sheets;
mod types;

use serde_json::{Value, json};
use voxcade_harness::Sandbox;
use voxcade_pack::Pack;

use crate::art::cube;
use crate::project::Project;

const ITEMS_CSV: &str = "\
id,price,weight,stackable,rarity,tags,upgrade,model
sword,120,3.5,false,common,metal|sharp,greatsword,sword
greatsword,1400,12.25,false,rare,metal,,
007,5,0.1,true,common,,,
";

fn item_fields() -> Value {
    json!([
        ["id", "string"],
        ["price", {"type": "int", "min": 0}],
        ["weight", "float"],
        ["stackable", {"type": "bool", "default": false}],
        ["rarity", {"type": "enum", "values": ["common", "rare"]}],
        ["tags", {"type": "list", "of": "string"}],
        ["upgrade", {"type": "ref", "table": "items", "optional": true}],
        ["model", {"type": "model", "optional": true}],
    ])
}

fn item_rows() -> Value {
    json!([
        {"id": "sword", "price": 120, "weight": 3.5, "stackable": false, "rarity": "common",
            "tags": ["metal", "sharp"], "upgrade": "greatsword", "model": "models/sword"},
        {"id": "greatsword", "price": 1400, "weight": 12.25, "stackable": false, "rarity": "rare",
            "tags": ["metal"], "upgrade": null, "model": null},
        {"id": "007", "price": 5, "weight": 0.1, "stackable": true, "rarity": "common",
            "tags": [], "upgrade": null, "model": null},
    ])
}

/// Writes `NAME.json`. `fields` is a list of names with their types, since a JSON object here loses its order.
fn declare(sandbox: &Sandbox, name: &str, fields: &Value, keys: &Value) {
    let field = |pair: &Value| format!("{}: {}", pair[0], pair[1]);
    let fields: Vec<_> = fields.as_array().unwrap().iter().map(field).collect();
    let keys: String =
        keys.as_object().unwrap().iter().map(|(key, value)| format!("\"{key}\": {value}, ")).collect();
    let text =
        format!("{{\"tables\": {{\"{name}\": {{{keys}\"fields\": {{\n{}\n}}}}}}}}", fields.join(",\n"));
    sandbox.write(&format!("{name}.json"), text);
}

/// The table `items`, with its rows in `file`.
fn items(file: &str, bytes: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::default();
    declare(&sandbox, "items", &item_fields(), &json!({"key": "id", "rows": file}));
    sandbox.write(file, bytes);
    sandbox.write("models/sword.vox", cube(1, 1));
    sandbox
}

/// The table `t`, with its rows in `t.csv`.
fn table(fields: Value, csv: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    declare(&sandbox, "t", &fields, &json!({"rows": "t.csv"}));
    sandbox.write("t.csv", csv);
    sandbox
}

#[track_caller]
fn rows(pack: &Pack, table: &str) -> Value {
    serde_json::from_str(&pack.table(table).unwrap().to_json()).unwrap()
}

/// One field of each row.
#[track_caller]
fn column(sandbox: &Sandbox, table: &str, field: &str) -> Value {
    rows(&sandbox.bake(), table).as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

/// The first line of each message of a build that fails.
#[track_caller]
fn mistakes(sandbox: &Sandbox) -> Vec<String> {
    let stderr = sandbox.run("voxbake check --quiet").fails(1, &[]).stderr;
    let is_message = |line: &&str| line.contains(": error: ") || line.contains(": warning: ");
    stderr.lines().filter(is_message).map(str::to_owned).collect()
}
