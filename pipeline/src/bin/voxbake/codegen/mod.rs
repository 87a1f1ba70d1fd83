//! `codegen`: typed ids for assets, valid whatever the assets are called.

mod identifiers;
mod languages;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use identifiers::identify;
use pipeline::formats::{Content, Format};
use pipeline::{AssetId, Diagnostic, GENERATED_MARK, Options};
use voxcade_pack::{Kind, Pack};

use crate::arguments::{Language, cache_dir, source_dir};
use crate::reply::Reply;

pub fn run(
    language: Language,
    input: Option<PathBuf>,
    output: Option<&Path>,
    base: Vec<PathBuf>,
) -> Result<Reply, Diagnostic> {
    let input = source_dir(input);
    let mut diagnostics = Vec::new();
    let assets = if input.is_file() {
        in_pack(&input).map_err(|error| Diagnostic::error(&input, error))?
    } else {
        match in_folder(&input, base, language, &mut diagnostics) {
            Some(assets) => assets,
            None => return Ok(Reply { diagnostics, ..Reply::default() }),
        }
    };
    let mut by_kind = BTreeMap::<Kind, Vec<String>>::new();
    for AssetId { kind, name } in assets.into_iter().filter(|id| id.kind != Kind::Game) {
        by_kind.entry(kind).or_default().push(name);
    }
    let mut tables = Vec::new();
    for (kind, names) in by_kind {
        let table = identify(kind, names);
        diagnostics.extend(table.clashes.iter().map(|clash| clash.warning(kind, &input)));
        tables.push(table);
    }
    let text = match language {
        Language::Rust => languages::rust(&tables),
        Language::C => languages::c(&tables),
        Language::Luau => languages::luau(&tables),
    };
    Ok(Reply { diagnostics, ..Reply::document(text, output, None)? })
}

/// Generated ids have no id of their own, or writing them would change them.
fn in_pack(path: &Path) -> Result<Vec<AssetId>, voxcade_pack::Error> {
    let pack = Pack::open(path)?;
    let mut assets = Vec::new();
    for entry in pack.entries()?.into_iter().filter(|entry| entry.kind.is_asset()) {
        let is_generated = entry.kind == Kind::Script
            && pack.text(entry.kind, &entry.name)?.lines().take(2).any(|line| line.contains(GENERATED_MARK));
        if !is_generated {
            assets.push(AssetId { kind: entry.kind, name: entry.name });
        }
    }
    Ok(assets)
}

/// None if the folder has errors.
fn in_folder(
    dir: &Path,
    base: Vec<PathBuf>,
    language: Language,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Vec<AssetId>> {
    let options = Options { dir: dir.to_owned(), cache: cache_dir(None), base, ..Options::default() };
    let outcome = pipeline::bake(&options, &|_, _| {});
    let errors: Vec<_> = outcome.diagnostics.iter().filter(|found| found.is_error()).collect();
    // A script may fail only because it requires the very ids that are about to be written.
    if errors.iter().any(|error| !matches!(language, Language::Luau) || !is_script(&error.path)) {
        *diagnostics = outcome.diagnostics;
        return None;
    }
    diagnostics.extend(errors.into_iter().cloned().map(Diagnostic::into_warning));
    Some(outcome.authored().cloned().collect())
}

fn is_script(path: &Path) -> bool {
    let format = path.extension().and_then(|extension| Format::of_source(&extension.to_string_lossy()));
    format.is_some_and(|format| format.holds(Content::Script))
}
