//! Changing one field of a prefab in its file, and no other byte.

use std::ops::Range;
use std::path::{Path, PathBuf};

use jsonc_parser::ast::{self, Value as Node};
use jsonc_parser::common::Ranged;
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Field, Override, check};
use voxcade_files::SavedText;
use voxcade_pack::Kind;

use super::parse::parse;
use crate::diagnostic::Diagnostic;
use crate::formats::Content;
use crate::json::JsonFile;
use crate::manifest::Plan;
use crate::names::{normalize, suggest};
use crate::scan::{Scan, Source};
use crate::select::select;

/// One step from a value to one within it.
#[derive(Clone, Copy)]
enum Within<'a> {
    Key(&'a str),
    /// The component of this type, in a list.
    Component(&'a str),
}

/// Sets a field of a prefab's component in the folder `dir`, and returns the file that it is in.
/// `field` may lead into a table, as `properties.speed` does.
pub fn set_field(
    dir: &Path,
    prefab: &str,
    component: &str,
    field: &str,
    value: &Value,
) -> Result<PathBuf, Diagnostic> {
    let keys: Vec<_> = field.splitn(2, '.').collect();
    let mut written = keys.iter().rev().fold(value.clone(), |inner, &key| json!({key: inner}));
    written["type"] = component.into();
    if let Some(problem) = check(&Override::value_type(), &mut written).problems.pop() {
        return Err(Diagnostic::error(dir, problem.message).with_help(problem.help));
    }
    let path = find(dir, prefab)?;
    let kind = written["type"].as_str().unwrap_or(component);
    let mut steps =
        vec![Within::Key("prefabs"), Within::Key(prefab), Within::Key("components"), Within::Component(kind)];
    steps.extend(keys.into_iter().map(Within::Key));
    let mut saved = SavedText::decode(&voxcade_files::read(&path)?);
    let root = jsonc_parser::parse_to_ast(saved.body(), &Default::default(), &Default::default())
        .ok()
        .and_then(|parsed| parsed.value);
    let Some(edit) = root.and_then(|root| splice(saved.body(), &root, &steps, value)) else {
        let message = format!("the prefab `{prefab}` has a mistake, which `voxbake check` shows");
        return Err(Diagnostic::error(&path, message));
    };
    saved.replace_range(edit.range, &edit.text);
    voxcade_files::write(&path, &saved.encode())?;
    Ok(path)
}

/// The file that defines a prefab.
fn find(dir: &Path, prefab: &str) -> Result<PathBuf, Diagnostic> {
    let plan = Plan::load(dir).map_err(|mut errors| errors.swap_remove(0))?;
    let selection = select(Scan::new(dir, &[]), &plan, None);
    let excluded =
        selection.excluded.into_iter().filter(|input| input.source.format.holds(Content::Definitions));
    let mut others = Vec::new();
    let mut unreadable = None;
    for input in selection.definitions.into_iter().chain(excluded) {
        match prefab_names(&input.source) {
            Ok(names) if names.iter().any(|name| name == prefab) => return Ok(input.source.path),
            Ok(names) => others.extend(names),
            Err(error) => unreadable = Some(error),
        }
    }
    Err(unreadable.unwrap_or_else(|| {
        let help = suggest(prefab, others.iter().map(String::as_str));
        Diagnostic::error(dir, format!("no file here defines the prefab `{prefab}`")).with_help(help)
    }))
}

fn prefab_names(source: &Source) -> Result<Vec<String>, Diagnostic> {
    let file = JsonFile::from_bytes(&source.path, &voxcade_files::read(&source.path)?);
    let ids =
        parse(&file, &source.relative, &mut Vec::new())?.definitions.into_iter().map(|written| written.id);
    Ok(ids.filter(|id| id.kind == Kind::Prefab).map(|id| id.name).collect())
}

/// A value on one line, in ASCII.
fn spell(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(spell)).join(", ")),
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|(key, _)| *key != "type");
            let pairs = fields
                .iter()
                .map(|(key, value)| format!("{}: {}", spell(&key.as_str().into()), spell(value)));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
        _ => {
            let escape = |unit: u16| {
                if unit < 128 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") }
            };
            value.to_string().encode_utf16().map(escape).collect()
        }
    }
}

/// The value that holds `value` at the end of `steps`.
fn nest(steps: &[Within], value: &Value) -> Value {
    steps.iter().rev().fold(value.clone(), |mut inner, step| match *step {
        Within::Key(key) => json!({key: inner}),
        Within::Component(kind) => {
            inner["type"] = kind.into();
            json!([inner])
        }
    })
}

/// A stretch of text, and what to put in its place.
struct Edit {
    range: Range<usize>,
    text: String,
}

fn is_component(node: &Node, kind: &str) -> bool {
    let written = node.as_object().and_then(|object| object.get_string("type"));
    written.and_then(|written| ComponentKind::parse(&written.value)).is_some_and(|own| own.name() == kind)
}

/// The edit of `text` that makes `node` hold `value` at the end of `steps`.
fn splice(text: &str, node: &Node, steps: &[Within], value: &Value) -> Option<Edit> {
    let inner;
    let last_item;
    match (steps.first(), node) {
        (None, _) => return Some(Edit { range: node.start()..node.end(), text: spell(value) }),
        (Some(Within::Key(key)), Node::Object(ast::Object { properties, .. })) => {
            let property = properties.iter().find(|property| normalize(property.name.as_str()) == *key);
            inner = property.map(|property| &property.value);
            last_item = properties.last().map(|property| property.start()..property.end());
        }
        (Some(Within::Component(kind)), Node::Array(ast::Array { elements, .. })) => {
            inner = elements.iter().rfind(|element| is_component(element, kind));
            last_item = elements.last().map(|element| element.start()..element.end());
        }
        _ => return None,
    }
    if let Some(inner) = inner {
        return splice(text, inner, &steps[1..], value);
    }
    let in_brackets = spell(&nest(steps, value));
    let item = &in_brackets[1..in_brackets.len() - 1];
    let Some(last) = last_item else {
        let after_bracket = node.start() + 1;
        return Some(Edit { range: after_bracket..after_bracket, text: item.to_owned() });
    };
    // After an item that has a line of its own, the new one gets one too.
    let lead = &text[text[..last.start].trim_end().len()..last.start];
    let gap = lead.rfind("\r\n").or(lead.rfind(['\n', '\r'])).map_or(" ", |line_end| &lead[line_end..]);
    Some(Edit { range: last.end..last.end, text: format!(",{gap}{item}") })
}
