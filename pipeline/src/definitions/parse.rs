//! Reads one definition file, and checks all that needs no other file.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use voxcade_defs::{Field, GAME_ENTRY, Map, Record, ValueType, check, nearest};
use voxcade_pack::Kind;

use super::file::{Definitions, TABLES};
use super::patch;
use super::written::Written;
use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer};
use crate::manifest::MANIFEST_FILE;
use crate::names::{AssetId, last_part, normalize};
use crate::select::{is_misnamed_manifest, skipped_manifest};
use crate::tables::{self, Declaration, TABLES_KEY};

#[derive(Default, Serialize, Deserialize)]
pub struct ParsedFile {
    pub definitions: Vec<Written>,
    pub tables: Vec<Declaration>,
}

/// `relative` is the file's path under the source folder. This fails only if the file is not JSON.
pub fn parse(
    file: &JsonFile,
    relative: &str,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<ParsedFile, Diagnostic> {
    let document = file.parse()?;
    let Value::Object(mut root) = document.value else { return Ok(ParsedFile::default()) };
    if last_part(relative) == "package.json" || is_level_list(&root) {
        return Ok(ParsedFile::default());
    }
    let has_tables = root.get(TABLES_KEY).is_some_and(tables::looks_like_tables);
    if !has_tables && !TABLES.iter().any(|(table, _)| root.contains_key(*table)) {
        if is_misnamed_manifest(relative) {
            diagnostics.push(skipped_manifest(&file.path));
        } else {
            diagnostics.extend(root.iter().filter_map(|(key, value)| misspelt_table(file, key, value)));
        }
        return Ok(ParsedFile::default());
    }
    let has_flaws = !document.flaws.is_empty();
    diagnostics.extend(document.flaws);
    let mut parser = Parser { file, has_flaws, diagnostics, definitions: Vec::new() };
    for (table, kind) in TABLES {
        if let Some(value) = root.remove(table) {
            parser.table(table, kind, value);
        }
    }
    let definitions = parser.definitions;
    let mut tables = Vec::new();
    if let Some(value) = root.remove(TABLES_KEY) {
        tables = tables::declare_all(file, value, has_flaws, diagnostics);
    }
    root.remove("$schema");
    // Only the keys that are not tables are left.
    for problem in check(&Definitions::value_type(), &mut root.into()).problems {
        diagnostics.push(file.report(&Pointer::default(), problem));
    }
    Ok(ParsedFile { definitions, tables })
}

/// What `voxcade levels --json` prints is the one output of ours whose key is a table's.
fn is_level_list(root: &Map) -> bool {
    root.len() == 1 && root.get("levels").is_some_and(|levels| levels[0]["campaign"].is_boolean())
}

/// A warning if `key` is nearly a table's name, and its value is built like a table.
fn misspelt_table(file: &JsonFile, key: &str, value: &Value) -> Option<Diagnostic> {
    let fields = value.as_object()?;
    let table = nearest(key, TABLES.iter().map(|&(table, _)| table).chain([TABLES_KEY]))?;
    let is_likely = match table {
        TABLES_KEY => tables::looks_like_tables(value),
        _ if key.eq_ignore_ascii_case(table) => true,
        // Too many words are one letter from it.
        "game" => false,
        _ => fields.values().any(|inner| inner.is_object() || inner.is_array()),
    };
    is_likely.then(|| {
        let message = format!("this file was skipped, because `{key}` is not a table");
        let help = format!("did you mean `{table}`?");
        file.key_error(&Pointer::to_key(key), message).into_warning().with_help(help)
    })
}

struct Parser<'a> {
    file: &'a JsonFile,
    has_flaws: bool,
    diagnostics: &'a mut Vec<Diagnostic>,
    definitions: Vec<Written>,
}

impl Parser<'_> {
    fn table(&mut self, table: &str, kind: Kind, value: Value) {
        let Some(field) = Definitions::record_info().fields.iter().find(|field| field.key == table) else {
            return;
        };
        let pointer = Pointer::to_key(table);
        match (&field.value_type, value) {
            (ValueType::Table(value_type), Value::Object(entries)) => {
                for (name, value) in entries {
                    self.entry(
                        table,
                        AssetId::new(kind, normalize(&name)),
                        pointer.key(&name),
                        value_type,
                        value,
                    );
                }
            }
            (ValueType::Table(_), _) => {
                let message = format!("`{table}` must be an object of entries by name");
                let help =
                    format!("if this file is not for voxbake, list it under `ignore` in {MANIFEST_FILE}");
                self.diagnostics.push(self.file.error(&pointer, message).with_help(help));
            }
            (value_type, value) => {
                self.entry(table, AssetId::new(kind, GAME_ENTRY), pointer, value_type, value)
            }
        }
    }

    fn entry(
        &mut self,
        table: &str,
        id: AssetId,
        pointer: Pointer,
        value_type: &ValueType,
        mut value: Value,
    ) {
        let findings = check(value_type, &mut value);
        let mut errors: Vec<_> =
            findings.problems.into_iter().map(|problem| self.file.report(&pointer, problem)).collect();
        if patch::is_patched(id.kind) {
            errors.extend(patch::check_keys(self.file, &pointer, value_type, &value));
        }
        if id.name.is_empty() {
            errors.push(self.file.key_error(&pointer, "a name cannot be empty"));
        }
        if id.kind == Kind::Path && errors.is_empty() && !self.has_flaws && value["points"][1].is_null() {
            errors.push(self.file.error(&pointer.key("points"), "a path needs at least two points"));
        }
        let mut written = Written::new(table, id, pointer, &value, findings.mentions);
        written.has_errors = self.has_flaws || !errors.is_empty();
        self.definitions.push(written);
        self.diagnostics.extend(errors);
    }
}
