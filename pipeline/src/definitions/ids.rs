//! The Luau ids that `codegen` writes, as a module that the game's scripts can require.
//!
//! Such a file names every asset, so it must not count as using them all. It is baked only once a script
//! requires it, and an asset is used when a script spells out its id.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use voxcade_pack::Kind;

use crate::cache::Cache;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::enter::enter;
use crate::job::Import;
use crate::names::{AssetId, last_part};

/// The text of each script, by its name.
pub type Sources = BTreeMap<String, String>;

/// The text between each pair of quotes on a line. It is only a guess at the script's strings, and errs
/// towards too many.
pub fn quoted(source: &str) -> impl Iterator<Item = &str> {
    source.lines().flat_map(|line| ['"', '\''].map(|quote| line.split(quote).skip(1).step_by(2))).flatten()
}

pub fn script_text(import: &Import, cache: Option<&Cache>) -> Result<String, Diagnostic> {
    let bytes = import.blobs(cache)?.first().map(|blob| blob.bytes());
    Ok(String::from_utf8_lossy(bytes.unwrap_or_default()).into_owned())
}

/// Adds each of `generated` that a script requires, where no script of the project answers to the name.
pub fn enter_required(
    generated: &[Arc<Import>],
    sources: &mut Sources,
    catalog: &mut Catalog,
    cache: Option<&Cache>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    if generated.is_empty() {
        return;
    }
    let own: Vec<&str> = catalog.own_of_kind(Kind::Script).map(|(id, _)| &*id.name).collect();
    let full_names: HashSet<&str> = own.iter().copied().collect();
    let last_parts: HashSet<&str> = own.iter().map(|name| last_part(name)).collect();
    // What the requests that no script answers may mean.
    let mut wanted_paths = HashSet::default();
    let mut wanted_names = HashSet::default();
    for &from in &own {
        let lines = sources.get(from).into_iter().flat_map(|source| source.lines());
        for written in lines.filter(|line| line.contains("require")).flat_map(quoted) {
            let path = path_from(from, written);
            if !full_names.contains(&*path) && !full_names.contains(written) && !last_parts.contains(written)
            {
                wanted_paths.insert(path);
                wanted_names.insert(written.to_owned());
            }
        }
    }
    for import in generated {
        let name = &import.job.name;
        if !wanted_paths.contains(name)
            && !wanted_names.contains(name)
            && !wanted_names.contains(last_part(name))
        {
            continue;
        }
        match script_text(import, cache) {
            // The types that `schema --luau` writes are no module.
            Ok(text) if ids_in(&text).is_empty() => {}
            Ok(text) => {
                sources.insert(import.job.name.clone(), text);
                enter(import, catalog, diagnostics);
            }
            Err(error) => diagnostics.push(error),
        }
    }
}

/// The argument of a `require`, as a path from the script that holds it.
pub fn path_from(script: &str, written: &str) -> String {
    let mut parts: Vec<&str> = script.split('/').collect();
    parts.pop();
    for part in written.split('/') {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// The assets that each identifier stands for, from lines such as `Ship = "ship" :: Prefab,`.
pub fn ids_in(module: &str) -> HashMap<&str, Vec<AssetId>> {
    let mut ids = HashMap::<&str, Vec<AssetId>>::default();
    for line in module.lines() {
        if let Some((identifier, rest)) = line.trim().split_once(" = \"")
            && let Some((name, kind)) = rest.trim_end_matches(',').split_once("\" :: ")
            && let Some(&kind) = Kind::ALL.iter().find(|own| own.name().eq_ignore_ascii_case(kind))
            && let Some(name) = unescape(name)
        {
            ids.entry(identifier).or_default().push(AssetId::new(kind, name));
        }
    }
    ids
}

/// `codegen` writes every byte that is not plainly safe as `\xNN`.
fn unescape(literal: &str) -> Option<String> {
    let mut pieces = literal.split("\\x");
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

/// Each word of a script that follows a dot, as `Ship` does in `ids.Prefab.Ship`.
pub fn field_names(source: &str) -> impl Iterator<Item = &str> {
    source
        .split('.')
        .skip(1)
        .filter_map(|rest| rest.split(|letter: char| !letter.is_ascii_alphanumeric()).next())
}
