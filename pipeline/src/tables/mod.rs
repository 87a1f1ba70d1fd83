//! The tables that users declare: their rows are read, checked and put into the catalog.
//!
//! A table is read again only if its declaration, its files, the tables that it refers to or the names of
//! the assets that it may name have changed. The modules are listed so that each imports only earlier ones.

// What a definition file says.
mod declarations;
mod schema;

mod declare;

// From what is written to values.
mod column;
mod keys;
mod number;

mod header;
mod place;

mod values;

// From files to rows.
mod files;
mod plan;

mod draft;

mod read;
mod references;
mod settle;

mod bake;
mod state;

mod json_schema;

use std::collections::BTreeSet;
use std::sync::Arc;

use bake::Baked;
pub use declarations::Table as TableDeclaration;
pub use declare::{Declaration, TABLES_KEY, declare_all, looks_like_tables};
pub use files::RowFiles;
pub use json_schema::rows_schema;
pub use plan::Declared;
use plan::Plan;
pub use state::TableState;

use crate::cache::Cache;
use crate::catalog::{Catalog, DefinitionEntry, Origin};
use crate::diagnostic::Diagnostic;
use crate::names::AssetId;

/// The files that tables take rows from.
pub struct UsedFiles {
    /// Under the source folder.
    pub paths: BTreeSet<String>,
    /// How many were read. The tables of the others were known.
    pub imported: usize,
}

/// Adds the tables to the catalog. Those with errors are marked as broken.
pub fn enter_all(
    declared: &[Declared],
    row_files: &RowFiles,
    catalog: &mut Catalog,
    state: &mut TableState,
    cache: Option<&Cache>,
    diagnostics: &mut Vec<Diagnostic>,
) -> UsedFiles {
    let plans = plan::plan_all(declared, row_files, catalog, diagnostics);
    let files = files::hash_all(plans.iter().flat_map(Plan::files).collect(), &mut state.files, diagnostics);
    let digests = state::digest_all(&plans, &files, catalog);

    let mut results = state.recall(&digests, cache);
    let unknown: Vec<usize> = (0..plans.len()).filter(|&index| results[index].is_none()).collect();
    let read_files: BTreeSet<_> =
        unknown.iter().flat_map(|&index| plans[index].files()).map(|(name, _)| name).collect();
    let imported = files.keys().filter(|name| read_files.contains(*name)).count();

    let fresh = bake::bake_all(&plans, &unknown, &results, &files, catalog);
    for (index, (baked, found)) in unknown.into_iter().zip(fresh) {
        results[index] = baked.map(Arc::new);
        // A table with warnings is read again, so that they are given again.
        if found.is_empty()
            && let (Some(baked), Some(digest)) = (&results[index], digests[index])
        {
            state.remember(digest, baked, cache);
        }
        diagnostics.extend(found);
    }
    for (plan, baked) in plans.iter().zip(results) {
        if let Some(baked) = baked {
            enter(&plan.id, &baked, catalog);
        }
    }
    UsedFiles { paths: files.into_keys().cloned().collect(), imported }
}

fn enter(id: &AssetId, baked: &Baked, catalog: &mut Catalog) {
    if let Some(asset) = catalog.assets.get_mut(id)
        && let Origin::Definition { entry, .. } = &mut asset.origin
    {
        *entry = Some(DefinitionEntry::Ready(baked.entry.clone()));
        asset.uses.clone_from(&baked.uses);
        asset.is_broken = false;
    }
}
