//! The sixth stage: warnings for what does nothing, be it an asset, a pattern or a rule.

mod rules;

use std::collections::BTreeSet;

use foldhash::HashSet;
pub use rules::idle_rules;
use voxcade_pack::Kind;

use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::formats::Content;
use crate::manifest::{PackPattern, PackPatterns, Plan};
use crate::names::{AssetId, without_extension};
use crate::scan::Scan;

/// Once there are levels, a warning for each file or sound that no definition refers to.
pub fn unused_assets(catalog: &Catalog) -> Vec<Diagnostic> {
    if !catalog.assets.keys().any(|id| id.kind == Kind::Level) {
        return Vec::new();
    }
    let uses = catalog.assets.values().flat_map(|asset| &asset.uses);
    let uses = uses.filter(|id| !matches!(id.kind, Kind::Prefab | Kind::Pattern | Kind::Path));
    // An asset that replaces a base pack's is used by that pack.
    let used: HashSet<&AssetId> = uses.chain(catalog.base.keys()).collect();
    // A file with several assets needs only one to be used, and gets only one warning.
    let used_imports =
        catalog.assets.iter().filter(|(id, asset)| asset.import().is_some() && used.contains(id));
    let mut settled_files: HashSet<&str> = used_imports.map(|(_, asset)| &*asset.relative).collect();
    let mut warnings = Vec::new();
    for (id, asset) in catalog.unbroken().filter(|(id, asset)| !asset.keep && !used.contains(id)) {
        if asset.import().is_none() || settled_files.insert(&asset.relative) {
            let help = "use it, remove it, or give its file `\"keep\": true` in a rule of voxbake.json";
            warnings
                .push(asset.error(format!("the {id} is unused")).into_warning().with_help(help.to_owned()));
        }
    }
    warnings
}

/// The `exclude` patterns that have matched nothing so far.
pub struct IdleExcludes(BTreeSet<PackPattern>);

impl IdleExcludes {
    /// Starts with every file, since one that is excluded may never reach the catalog.
    pub fn after_scan(plan: &Plan, scan: &Scan) -> Self {
        let mut idle = plan.excludes.all().iter().copied().collect();
        let files = scan.sources.iter().map(|source| &*source.relative);
        let files = files.chain(scan.unread.iter().map(|file| &*file.relative));
        strike_matching(&mut idle, &plan.excludes, files);
        // Without its extension, a definition file's name would be taken for a table's.
        let assets = scan.sources.iter().filter(|source| !source.format.holds(Content::Definitions));
        let names = assets.map(|source| source.name());
        let names = names.chain(scan.unread.iter().map(|file| without_extension(&file.relative)));
        strike_matching(&mut idle, &plan.excludes, names);
        Self(idle)
    }
}

/// A warning for each `include` or `exclude` pattern that matches nothing.
pub fn idle_patterns(plan: &Plan, excludes: IdleExcludes, catalog: &Catalog) -> Vec<Diagnostic> {
    let aliases = || catalog.assets.values().flat_map(|asset| asset.aliases());
    let mut warnings = Vec::new();
    let mut idle_includes = plan.includes.all().iter().copied().collect();
    strike_matching(&mut idle_includes, &plan.includes, aliases());
    for PackPattern { pack, index } in idle_includes {
        let pointer = plan.packs[pack].pointer.key("include").index(index);
        warnings.push(plan.error(&pointer, "this pattern matches nothing to put in the pack").into_warning());
    }
    let IdleExcludes(mut idle_excludes) = excludes;
    strike_matching(&mut idle_excludes, &plan.excludes, aliases());
    for PackPattern { pack, index } in idle_excludes {
        let pointer = plan.packs[pack].pointer.key("exclude").index(index);
        let help =
            "name a file, a folder or a definition as `TABLE/NAME`; a definition file needs its extension";
        let warning = plan.error(&pointer, "this pattern matches nothing to leave out").into_warning();
        warnings.push(warning.with_help(help.to_owned()));
    }
    warnings
}

/// Removes from `idle` each pattern that matches one of `names`.
fn strike_matching<'a>(
    idle: &mut BTreeSet<PackPattern>,
    patterns: &PackPatterns,
    names: impl Iterator<Item = &'a str>,
) {
    for name in names {
        if idle.is_empty() {
            return;
        }
        for pattern in patterns.matching(name) {
            idle.remove(&pattern);
        }
    }
}
