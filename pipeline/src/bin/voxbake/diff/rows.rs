//! What differs between two versions of a table, row by row.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;
use voxcade_files::printable;
use voxcade_pack::{Table, TableRow, TableValue};

use crate::reply::shortened;

/// The text lists only so many rows of each sort. JSON has them all.
const MAX_LISTED: usize = 50;
const MAX_VALUE_LENGTH: usize = 60;

#[derive(Default, Serialize)]
pub struct RowChanges {
    /// The keys of the rows that only the new table has.
    added: Vec<Value>,
    removed: Vec<Value>,
    changed: Vec<ChangedRow>,
}

#[derive(Serialize)]
struct ChangedRow {
    key: Value,
    fields: Vec<ChangedField>,
}

/// A field that one of the tables lacks is null there.
#[derive(Serialize)]
struct ChangedField {
    name: String,
    old: Value,
    new: Value,
}

fn to_json(value: Option<TableValue>) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

fn changed_fields(old: TableRow, new: TableRow) -> Vec<ChangedField> {
    let only_old = old.iter().filter(|(name, _)| new.get(name).is_none());
    let mut fields = Vec::new();
    for (name, _) in new.iter().chain(only_old) {
        let old = to_json(old.get(name));
        let new = to_json(new.get(name));
        if old != new {
            fields.push(ChangedField { name: name.to_owned(), old, new });
        }
    }
    fields
}

impl RowChanges {
    pub fn between(old: &Table, new: &Table) -> Self {
        let mut changes = Self::default();
        let mut unmatched: HashMap<String, TableRow> =
            old.keys().map(|key| key.to_string()).zip(old.rows()).collect();
        for (key, row) in new.keys().zip(new.rows()) {
            let Some(old_row) = unmatched.remove(&key.to_string()) else {
                changes.added.push(to_json(Some(key)));
                continue;
            };
            let fields = changed_fields(old_row, row);
            if !fields.is_empty() {
                changes.changed.push(ChangedRow { key: to_json(Some(key)), fields });
            }
        }
        let removed = old.keys().filter(|key| unmatched.contains_key(&key.to_string()));
        changes.removed = removed.map(|key| to_json(Some(key))).collect();
        changes
    }

    /// A line for each row.
    pub fn text(&self) -> String {
        if self.added.is_empty() && self.removed.is_empty() && self.changed.is_empty() {
            return "  only the order of its rows or its declaration\n".to_owned();
        }
        let changed_line = |row: &ChangedRow| {
            let field_text = |ChangedField { name, old, new }: &ChangedField| {
                format!("{name} {} → {}", value_text(old), value_text(new))
            };
            let fields: Vec<_> = row.fields.iter().map(field_text).collect();
            format!("{}: {}", key_text(&row.key), fields.join(", "))
        };
        lines('+', &self.added, key_text)
            + &lines('-', &self.removed, key_text)
            + &lines('~', &self.changed, changed_line)
    }
}

fn key_text(key: &Value) -> String {
    key.as_str().map_or_else(|| key.to_string(), str::to_owned)
}

fn value_text(value: &Value) -> String {
    shortened(&value.to_string(), MAX_VALUE_LENGTH)
}

fn lines<T>(mark: char, rows: &[T], line: impl Fn(&T) -> String) -> String {
    let mut text = String::new();
    for row in rows.iter().take(MAX_LISTED) {
        text += &format!("  {mark} {}\n", printable(&line(row)));
    }
    if rows.len() > MAX_LISTED {
        text += &format!("  {mark} and {} more; `--json` lists all\n", rows.len() - MAX_LISTED);
    }
    text
}
