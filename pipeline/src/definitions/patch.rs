//! `extends` for levels and `game`. The merge follows their declarations, so a new key needs nothing here.

use serde_json::Value;
use voxcade_defs::{Map, ValueType, definition_shape};
use voxcade_pack::Kind;

use super::definition::{Definition, base_value};
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer, items};
use crate::names::suggest;

/// Whether definitions of this kind are merged here.
pub fn is_patched(kind: Kind) -> bool {
    matches!(kind, Kind::Level | Kind::Game)
}

/// The definition that `own` is once it has what it inherits, if anything.
pub fn flatten(kind: Kind, inherited: Value, own: Value) -> Value {
    let Value::Object(mut own) = own else { return own };
    own.remove("extends");
    let removed = own.remove("remove").unwrap_or_default();
    let appended = own.remove("append").unwrap_or_default();
    let mut flattened = inherited;
    for path in items(&removed).iter().filter_map(Value::as_str) {
        remove(&mut flattened, path);
    }
    let mut own = Value::from(own);
    for path in items(&appended).iter().filter_map(Value::as_str) {
        let pointer = format!("/{}", path.replace('.', "/"));
        if let Some(Value::Array(earlier)) = flattened.pointer(&pointer)
            && let Some(Value::Array(list)) = own.pointer_mut(&pointer)
        {
            list.splice(..0, earlier.iter().cloned());
        }
    }
    merge(&definition_shape(kind).unwrap_or(ValueType::Any), &mut flattened, own);
    flattened
}

/// A name that an author chose may have dots of its own, so the whole path is tried first.
fn remove(value: &mut Value, path: &str) {
    let Value::Object(fields) = value else { return };
    if fields.remove(path).is_none()
        && let Some((key, rest)) = path.split_once('.')
        && let Some(inner) = fields.get_mut(key)
    {
        remove(inner, rest);
    }
}

fn merge(value_type: &ValueType, inherited: &mut Value, own: Value) {
    match (value_type, &mut *inherited, own) {
        (ValueType::Optional(inner) | ValueType::TextOr(_, inner), _, own) => merge(inner, inherited, own),
        (ValueType::Table(inner), Value::Object(entries), Value::Object(own)) => {
            for (name, value) in own {
                merge(inner, entries.entry(name).or_insert(Value::Null), value);
            }
        }
        // A record that is one of several things cannot be half of one and half of another.
        (ValueType::Record(record), Value::Object(fields), Value::Object(own))
            if !record().fields.iter().any(|field| field.verb) =>
        {
            for (key, value) in own {
                let Some(field) = record().fields.iter().find(|field| field.key == key) else { continue };
                merge(&field.value_type, fields.entry(key).or_insert_with(field.default), value);
            }
        }
        (_, _, own) => *inherited = own,
    }
}

/// An error for each item of `remove` and `append` that no definition of this type could inherit.
pub fn check_keys(file: &JsonFile, pointer: &Pointer, shape: &ValueType, value: &Value) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    for list in ["remove", "append"] {
        for (index, path) in items(&value[list]).iter().enumerate() {
            if let Some((message, help)) = path.as_str().and_then(|path| unknown_key(shape, path)) {
                errors.push(file.error(&pointer.key(list).index(index), message).with_help(help));
            }
        }
    }
    errors
}

/// The message and the help for the first step of `path` that is no key.
fn unknown_key(value_type: &ValueType, path: &str) -> Option<(String, Option<String>)> {
    let ValueType::Record(record) = value_type else { return None };
    let (key, rest) = path.split_once('.').unwrap_or((path, ""));
    match record().authored().find(|field| field.key == key) {
        Some(_) if rest.is_empty() => None,
        Some(field) => unknown_key(&field.value_type, rest),
        None => {
            let help = suggest(key, record().authored().map(|field| field.key));
            Some((format!("`{}` has no key `{key}`", record().name), help))
        }
    }
}

/// A warning if a mod's `game` does away with settings of its base by not extending them.
pub fn dropped_game_keys(definitions: &[Definition], catalog: &Catalog) -> Option<Diagnostic> {
    let game = definitions.iter().find(|game| game.id().kind == Kind::Game && !game.is_broken)?;
    let base: Map = serde_json::from_value(base_value(catalog, game.id())?).ok()?;
    let own = game.written().value();
    let dropped: Vec<&String> = base.keys().filter(|key| own.get(key).is_none()).collect();
    if dropped.is_empty() || own["extends"].as_str().is_some_and(|parent| !parent.is_empty()) {
        return None;
    }
    let dropped: Vec<String> = dropped.iter().map(|key| format!("`{key}`")).collect();
    let message = format!("this replaces the base pack's `game`, and so drops its {}", dropped.join(", "));
    let help = r#"add `"extends": "game"` to keep them, and list under `remove` those that should go"#;
    Some(game.key_error(&Pointer::default(), message).into_warning().with_help(help.to_owned()))
}
