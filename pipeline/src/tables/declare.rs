//! Reads the `tables` of a definition file, and checks all that needs no other file.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use voxcade_defs::{Field, Record, TextOr, check, nearest};

use super::declarations::{DecimalMark, Table};
use super::schema::SchemaReader;
use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer};
use crate::names::normalize;

/// The key of a definition file that holds tables.
pub const TABLES_KEY: &str = "tables";

/// One entry of a file's `tables`.
#[derive(Serialize, Deserialize)]
pub struct Declaration {
    pub name: String,
    pub pointer: Pointer,
    /// Its `TableSchema` as JSON, unless it only adds rows. References name their tables as written.
    pub schema: Option<String>,
    /// Its `rows` as JSON.
    pub rows: String,
    pub sheets: Vec<String>,
    pub decimal: Option<DecimalMark>,
    pub replaces: bool,
    pub has_errors: bool,
}

/// Other programs' files have a key `tables` too, and a folder may hold them.
pub fn looks_like_tables(value: &Value) -> bool {
    let own_keys = || Table::record_info().fields.iter().map(|field| field.key);
    let looks_like_table = |table: &Value| {
        let has_fields = table["fields"].is_object();
        let has_rows = table["rows"].is_string() || table["rows"].is_array() && !table["rows"][0].is_array();
        let mut keys = table.as_object().into_iter().flat_map(|table| table.keys());
        has_fields && (has_rows || table["key"].is_string())
            || (has_fields || has_rows) && keys.all(|key| nearest(key, own_keys()).is_some())
    };
    value.as_object().is_some_and(|tables| tables.values().any(looks_like_table))
}

/// `tables` is the value of a file's [`TABLES_KEY`]. A file that `has_flaws` may not mean what was read.
pub fn declare_all(
    file: &JsonFile,
    tables: Value,
    has_flaws: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Declaration> {
    let pointer = Pointer::to_key(TABLES_KEY);
    let Value::Object(tables) = tables else {
        diagnostics.push(file.error(&pointer, "`tables` must be an object of tables by name"));
        return Vec::new();
    };
    let mut declarations = Vec::new();
    for (name, value) in tables {
        let mut errors = Vec::new();
        let mut declaration = declare(file, &name, pointer.key(&name), value, &mut errors);
        declaration.has_errors = has_flaws || !errors.is_empty();
        declarations.push(declaration);
        diagnostics.extend(errors);
    }
    declarations
}

fn declare(
    file: &JsonFile,
    name: &str,
    pointer: Pointer,
    mut value: Value,
    errors: &mut Vec<Diagnostic>,
) -> Declaration {
    for problem in check(&Table::value_type(), &mut value).problems {
        errors.push(file.report(&pointer, problem));
    }
    if name.is_empty() {
        errors.push(file.key_error(&pointer, "a name cannot be empty"));
    }
    let rows = value.as_object_mut().and_then(|table| table.remove("rows"));
    let table = Table::from_value(&value).unwrap_or_default();
    let mut schema = None;
    if errors.is_empty() && value.get("fields").is_some() {
        schema = SchemaReader { file, errors }.read(&pointer, &table);
    }
    let sheets = match table.sheet {
        TextOr::Text(name) if name.is_empty() => Vec::new(),
        TextOr::Text(name) => vec![name],
        TextOr::Other(names) => *names,
    };
    Declaration {
        name: normalize(name),
        pointer,
        schema: schema.and_then(|schema| serde_json::to_string(&schema).ok()),
        rows: rows.unwrap_or_default().to_string(),
        sheets: sheets.iter().map(ToString::to_string).collect(),
        decimal: table.decimal,
        replaces: table.replace,
        has_errors: false,
    }
}
