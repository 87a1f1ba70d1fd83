//! Finds the mistakes of scripts that would otherwise show only when their lines are reached.
//!
//! Luau's parser gives the tree, with each name bound to its local or global. Its type checker is not used:
//! it also objects to scripts that run well, and every warning here has to be a true mistake. So a value is
//! followed only while it is sure, and what a script tests for or runs under `pcall` is left alone.
//!
//! A script's `Report` depends on its text alone, and is remembered. The names in it are looked up in
//! every build.

mod api;
mod components;
mod handlers;
mod names;
mod report;
mod survey;
mod syntax;
mod walk;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use api::Api;
use names::Names;
pub use report::Report;
use report::Span;
use voxcade_pack::Kind;
use voxcade_script::ScriptError;

use super::definition::Definition;
use super::ids::{Sources, path_from};
use crate::catalog::Catalog;
use crate::diagnostic::{Diagnostic, Location};
use crate::digest::{Digest, Memo};
use crate::names::{AssetId, last_part};

/// Luau lets expressions nest 1,000 deep, and the parser and the walks recurse.
const STACK_SIZE: usize = 64 << 20;

pub fn check(
    definitions: &[Definition],
    sources: &Sources,
    catalog: &Catalog,
    memo: &mut Memo<Report>,
) -> Vec<Diagnostic> {
    let mut scripts = BTreeMap::new();
    for (name, source) in sources {
        if let Some(asset) = catalog.assets.get(&AssetId::new(Kind::Script, name))
            && !asset.is_broken
            && !asset.is_generated()
        {
            scripts.insert(name.as_str(), (asset.path(), source.as_str()));
        }
    }
    let texts = scripts.iter().map(|(&name, &(_, source))| (name, source)).collect();
    let reports = match read_all(&texts, memo) {
        Ok(reports) => reports,
        Err(cause) => {
            let message = format!("scripts were not checked for mistakes: {cause}");
            return scripts.values().take(1).map(|(path, _)| Diagnostic::note(path, &message)).collect();
        }
    };
    let (played, required) = find_played(definitions, sources, catalog, &reports);
    let mut names = Names::new(definitions, sources, catalog);
    let mut warnings = Vec::new();
    for (name, report) in reports.iter().filter(|(name, _)| played.contains(*name)) {
        let (path, source) = scripts[name];
        let mut mistakes = report.mistakes.clone();
        // Another script may lend its handlers a `self` with more in it.
        if !required.contains(name) {
            mistakes.extend_from_slice(&report.undeclared);
        }
        mistakes.extend(report.mentions.iter().filter_map(|mention| names.check(mention)));
        let lines: Vec<&str> = if mistakes.is_empty() { Vec::new() } else { source.lines().collect() };
        for mistake in mistakes {
            let mut warning = Diagnostic::warning(path, mistake.message).with_help(mistake.help);
            warning.location = Some(Box::new(locate(mistake.span, &lines)));
            warnings.push(warning);
        }
    }
    warnings
}

/// The report of each script, from `memo` if its text is as it was.
fn read_all<'a>(
    texts: &BTreeMap<&'a str, &str>,
    memo: &mut Memo<Report>,
) -> Result<BTreeMap<&'a str, Arc<Report>>, ScriptError> {
    let last = memo.take();
    let mut reports = BTreeMap::new();
    let mut unread = Vec::new();
    for (&name, &source) in texts {
        let digest = Digest::of(&source);
        match last.get(digest) {
            Some(report) => {
                memo.insert(digest, &report);
                reports.insert(name, report);
            }
            None => unread.push((name, digest)),
        }
    }
    if unread.is_empty() {
        return Ok(reports);
    }
    let read = || -> Result<Vec<Report>, ScriptError> {
        let api = Api::load()?;
        Ok(unread.iter().map(|(name, _)| walk::read(texts[name], &api)).collect())
    };
    let fresh = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, read);
        let joined = thread.map_err(|cause| cause.to_string())?.join();
        joined.map_err(|_| "the parser failed".to_owned())?
    })?;
    for ((name, digest), report) in unread.into_iter().zip(fresh) {
        let report = Arc::new(report);
        memo.insert(digest, &report);
        reports.insert(name, report);
    }
    Ok(reports)
}

/// The scripts that are for the game, and those among them that another requires. The rest may be for the
/// painter or for another engine.
fn find_played<'a>(
    definitions: &'a [Definition],
    sources: &'a Sources,
    catalog: &Catalog,
    reports: &BTreeMap<&'a str, Arc<Report>>,
) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let uses = definitions.iter().flat_map(|definition| &definition.linked.uses);
    let mut pending: Vec<&str> = uses.filter(|id| id.kind == Kind::Script).map(|id| &*id.name).collect();
    for (&name, report) in reports {
        if report.calls_world || catalog.base.contains_key(&AssetId::new(Kind::Script, name)) {
            pending.push(name);
        }
    }
    // None for a last part that several have.
    let mut by_last_part = BTreeMap::new();
    for name in sources.keys() {
        by_last_part.entry(last_part(name)).and_modify(|only| *only = None).or_insert(Some(name.as_str()));
    }
    let full_name = |name: &str| sources.get_key_value(name).map(|(name, _)| name.as_str());
    let mut played = BTreeSet::new();
    let mut required = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if played.insert(name)
            && let Some(report) = reports.get(name)
        {
            for wanted in &report.requires {
                let by_name = full_name(&path_from(name, wanted)).or_else(|| full_name(wanted));
                if let Some(found) = by_name.or_else(|| *by_last_part.get(wanted.as_str())?) {
                    required.insert(found);
                    pending.push(found);
                }
            }
        }
    }
    (played, required)
}

fn locate(span: Span, lines: &[&str]) -> Location {
    let text = lines.get(span.line).copied().unwrap_or_default();
    let start = text.floor_char_boundary(span.start);
    let column = text[..start].chars().count() + 1;
    Location::new(span.line + 1, column, text, start..span.end.clamp(start, text.len()))
}
