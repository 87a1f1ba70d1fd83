//! Changing one field of a prefab in its file, and no other byte.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, Field, Override, Step, check};
use voxcade_pack::Kind;

use super::parse::parse;
use crate::diagnostic::Diagnostic;
use crate::formats::Content;
use crate::json::{JsonFile, JsonText, inner_value, items};
use crate::manifest::Plan;
use crate::names::suggest;
use crate::scan::{Scan, Source};
use crate::select::select;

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
    let nested = keys.iter().rev().fold(value.clone(), |inner, &key| json!({key: inner}));
    let mut written = nested.clone();
    written["type"] = component.into();
    if let Some(problem) = check(&Override::value_type(), &mut written).problems.pop() {
        return Err(Diagnostic::error(dir, problem.message).with_help(problem.help));
    }
    let path = find(dir, prefab)?;
    let kind = written["type"].as_str().unwrap_or(component);
    let mut text = JsonText::decode(&path, &voxcade_files::read(&path)?);
    let mut steps = Vec::from(["prefabs", prefab, "components"].map(|key| Step::Key(key.to_owned())));
    let root = text.value()?;
    let components = steps.iter().try_fold(&root, inner_value).unwrap_or(&Value::Null);
    if !components.is_array() && !components.is_null() {
        let message = format!("the prefab `{prefab}` has a mistake, which `voxbake check` shows");
        return Err(Diagnostic::error(&path, message));
    }
    let is_wanted =
        |own: &Value| own["type"].as_str().and_then(ComponentKind::parse) == ComponentKind::parse(kind);
    match items(components).iter().rposition(is_wanted) {
        Some(index) => {
            steps.push(Step::Index(index));
            steps.extend(keys.iter().map(|&key| Step::Key(key.to_owned())));
            text.set(&steps, value)?;
        }
        None => {
            steps.push(Step::Index(items(components).len()));
            let mut component = nested;
            component["type"] = kind.into();
            text.set(&steps, &component)?;
        }
    }
    voxcade_files::write(&path, &text.encode())?;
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
