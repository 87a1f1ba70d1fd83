//! Knowing a table from an earlier build.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use voxcade_pack::{FieldType, Kind, TableField};

use super::bake::Baked;
use super::column::kind_named;
use super::files::HashedFiles;
use super::plan::Plan;
use crate::cache::{Cache, Cached};
use crate::catalog::Catalog;
use crate::digest::{Digest, Memo};
use crate::names::AssetId;
use crate::stamp::FileDigests;

/// What this stage keeps for the next build.
#[derive(Default, Serialize, Deserialize)]
pub struct TableState {
    pub files: FileDigests,
    /// Only within one process. The next one finds them in the cache.
    #[serde(skip)]
    baked: Memo<Baked>,
}

/// What the cache holds beside a table's entry.
#[derive(Serialize, Deserialize)]
struct Uses(Vec<AssetId>);

impl Cached for Uses {
    const TYPE: &str = "table";
}

impl TableState {
    /// The table for each digest, if the last build or the cache has it.
    pub(super) fn recall(
        &mut self,
        digests: &[Option<Digest>],
        cache: Option<&Cache>,
    ) -> Vec<Option<Arc<Baked>>> {
        let last = self.baked.take();
        let from_cache = |digest| {
            let mut found = cache?.get::<Uses>(digest)?;
            Some(Arc::new(Baked { entry: found.blobs.pop()?, uses: found.value.0 }))
        };
        let find = |digest| last.get(digest).or_else(|| from_cache(digest));
        let found: Vec<_> = digests.par_iter().map(|digest| digest.and_then(find)).collect();
        for (digest, baked) in digests.iter().zip(&found) {
            if let (Some(digest), Some(baked)) = (digest, baked) {
                self.baked.insert(*digest, baked);
            }
        }
        found
    }

    pub(super) fn remember(&mut self, digest: Digest, baked: &Arc<Baked>, cache: Option<&Cache>) {
        self.baked.insert(digest, baked);
        if let Some(cache) = cache {
            cache.put(digest, &Uses(baked.uses.clone()), std::slice::from_ref(&baked.entry));
        }
    }
}

/// For each plan, a digest of all that its table is made from and checked against. None if some of that
/// is missing.
pub fn digest_all(plans: &[Plan], files: &HashedFiles, catalog: &Catalog) -> Vec<Option<Digest>> {
    let mut names_by_kind = BTreeMap::new();
    let mut own = BTreeMap::new();
    for plan in plans {
        let mut kinds = Vec::new();
        add_kinds(&plan.schema.fields, &mut kinds);
        let names = kinds
            .into_iter()
            .map(|kind| *names_by_kind.entry(kind).or_insert_with(|| digest_names(kind, catalog)));
        own.insert(&plan.id, digest_rows(plan, files, names.collect()));
    }
    let of_target = |id: &AssetId| {
        if catalog.assets.contains_key(id) {
            *own.get(id)?
        } else {
            Some(Digest::of(&catalog.base.get(id)?.content_hash()))
        }
    };
    let with_targets = |plan: &Plan| {
        let targets: Vec<Digest> = plan.targets.iter().map(of_target).collect::<Option<_>>()?;
        Some(Digest::of(&(own[&plan.id]?, targets)))
    };
    plans.iter().map(with_targets).collect()
}

fn digest_rows(plan: &Plan, files: &HashedFiles, asset_names: Vec<Digest>) -> Option<Digest> {
    if plan.has_errors {
        return None;
    }
    let mut parts = Vec::new();
    for part in &plan.parts {
        let digests: Vec<_> =
            part.files().map(|(name, _)| Some((name, files.get(name)?.digest))).collect::<Option<_>>()?;
        parts.push((part.declared.declaration, digests));
    }
    let schema = serde_json::to_string(&plan.schema).ok()?;
    let base = plan.base.as_ref().map(|pack| pack.content_hash());
    Some(Digest::of(&(schema, parts, base, asset_names)))
}

/// Of all that decides what the name of an asset of this kind means.
fn digest_names(kind: Kind, catalog: &Catalog) -> Digest {
    let own = catalog.own_of_kind(kind).map(|(id, asset)| (&id.name, asset.is_optional()));
    let base = catalog.base_of_kind(kind).map(|(id, _)| (&id.name, false));
    Digest::of(&own.chain(base).collect::<Vec<_>>())
}

fn add_kinds(fields: &[TableField], kinds: &mut Vec<Kind>) {
    for field in fields {
        match &field.field_type {
            FieldType::Asset { kind } => kinds.extend(kind_named(kind)),
            FieldType::List { of } => add_kinds(std::slice::from_ref(of), kinds),
            FieldType::Record { fields } => add_kinds(fields, kinds),
            _ => {}
        }
    }
}
