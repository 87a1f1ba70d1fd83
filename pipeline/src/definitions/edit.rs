//! Changing one field of a prefab in its file, and no other byte.

use std::ops::Range;
use std::path::{Path, PathBuf};

use jsonc_parser::ast::{self, Value as Node};
use jsonc_parser::common::Ranged;
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Field, Override, check, nearest};
use voxcade_pack::Kind;

use crate::Diagnostic;
use crate::formats::Content;
use crate::manifest::Plan;
use crate::scan::{normalize, scan};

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
    if let Some(problem) = check(&Override::shape(), &mut written).problems.pop() {
        return Err(Diagnostic::error(dir, problem.message).with_help(problem.help));
    }
    let (path, kind) = (find(dir, prefab)?, written["type"].as_str().unwrap_or(component));
    let steps =
        [Within::Key("prefabs"), Within::Key(prefab), Within::Key("components"), Within::Component(kind)];
    let steps: Vec<_> = steps.into_iter().chain(keys.into_iter().map(Within::Key)).collect();
    let (mut text, encode) = decode(&voxcade_files::read(&path)?);
    let start = text.len() - text.trim_start_matches('\u{feff}').len();
    let body = text[start..].trim_end_matches(['\u{1a}', '\0']);
    let root = jsonc_parser::parse_to_ast(body, &Default::default(), &Default::default())
        .ok()
        .and_then(|parsed| parsed.value);
    let (range, new) = root.and_then(|root| splice(body, &root, &steps, value)).ok_or_else(|| {
        Diagnostic::error(&path, format!("the prefab `{prefab}` has a mistake, which `voxbake check` shows"))
    })?;
    text.replace_range(start + range.start..start + range.end, &new);
    voxcade_files::write(&path, &encode(&text))?;
    Ok(path)
}

/// The file that defines a prefab.
fn find(dir: &Path, prefab: &str) -> Result<PathBuf, Diagnostic> {
    let plan = Plan::load(dir).map_err(|mut errors| errors.swap_remove(0))?;
    let (mut others, mut unreadable) = (Vec::new(), None);
    for source in scan(dir, &mut Vec::new())
        .iter()
        .filter(|source| source.format.holds(Content::Definitions) && !source.is_in(&plan.ignore))
    {
        let read = super::read(source, &plan.settings(source)).map_err(|error| unreadable = Some(error));
        others.extend(
            read.into_iter()
                .flat_map(|read| read.0)
                .filter(|own| own.kind == Kind::Prefab)
                .map(|own| own.name),
        );
        if others.iter().any(|name| name == prefab) {
            return Ok(source.path.clone());
        }
    }
    let help =
        nearest(prefab, others.iter().map(String::as_str)).map(|near| format!("did you mean `{near}`?"));
    Err(unreadable.unwrap_or(
        Diagnostic::error(dir, format!("no file here defines the prefab `{prefab}`")).with_help(help),
    ))
}

/// A file's text with its line ends and byte-order mark, and the way back to the same encoding.
fn decode(bytes: &[u8]) -> (String, fn(&str) -> Vec<u8>) {
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    match (bytes, str::from_utf8(bytes)) {
        ([0xff, 0xfe, ..] | [1..=255, 0, ..], _) => {
            (wide(u16::from_le_bytes), |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        }
        ([0xfe, 0xff, ..] | [0, 1..=255, ..], _) => {
            (wide(u16::from_be_bytes), |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        }
        (_, Ok(text)) => (text.to_owned(), |text| text.into()),
        // One character a byte gives the same bytes back, and what we add is ASCII.
        _ => (bytes.iter().copied().map(char::from).collect(), |text| {
            text.chars().map(|character| character as u8).collect()
        }),
    }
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

/// The stretch of `text` to replace, and what with, for `node` to hold `value` at the end of `steps`.
fn splice(text: &str, node: &Node, steps: &[Within], value: &Value) -> Option<(Range<usize>, String)> {
    let is_of = |node: &&Node, kind: &str| {
        let written = node.as_object().and_then(|object| object.get_string("type"));
        written.and_then(|written| ComponentKind::parse(&written.value)).is_some_and(|own| own.name() == kind)
    };
    let (inner, last) = match (steps.first(), node) {
        (None, _) => return Some((node.start()..node.end(), spell(value))),
        (Some(Within::Key(key)), Node::Object(ast::Object { properties, .. })) => (
            properties
                .iter()
                .find(|property| normalize(property.name.as_str()) == *key)
                .map(|property| &property.value),
            properties.last().map(|property| property.start()..property.end()),
        ),
        (Some(Within::Component(kind)), Node::Array(ast::Array { elements, .. })) => (
            elements.iter().rfind(|element| is_of(element, kind)),
            elements.last().map(|element| element.start()..element.end()),
        ),
        _ => return None,
    };
    if let Some(inner) = inner {
        return splice(text, inner, &steps[1..], value);
    }
    let whole = spell(&nest(steps, value));
    let (item, Some(last)) = (&whole[1..whole.len() - 1], last) else {
        return Some((node.start() + 1..node.start() + 1, whole[1..whole.len() - 1].to_owned()));
    };
    // After an item that has a line of its own, the new one gets one too.
    let lead = &text[text[..last.start].trim_end().len()..last.start];
    let gap = lead.rfind("\r\n").or(lead.rfind(['\n', '\r'])).map_or(" ", |line_end| &lead[line_end..]);
    Some((last.end..last.end, format!(",{gap}{item}")))
}
