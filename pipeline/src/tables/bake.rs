//! Makes the entries of the tables that have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;
use voxcade_pack::{Blob, FieldType, Table, TableField};

use super::column::Column;
use super::draft::Draft;
use super::files::HashedFiles;
use super::keys::Adviser;
use super::plan::Plan;
use super::read::read_rows;
use super::references::{Keys, Target, find_dangling};
use super::values::MAX_VALUES;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::names::AssetId;

/// Well within what a reader takes.
const SMALL_TABLE: usize = 1 << 29;

/// A table that has passed every check.
pub struct Baked {
    pub entry: Blob,
    /// The assets and the other tables that it names, sorted.
    pub uses: Vec<AssetId>,
}

/// Bakes the plans whose indices are `wanted`. `known` has the result of each of the others.
pub fn bake_all(
    plans: &[Plan],
    wanted: &[usize],
    known: &[Option<Arc<Baked>>],
    files: &HashedFiles,
    catalog: &Catalog,
) -> Vec<(Option<Baked>, Vec<Diagnostic>)> {
    let wanted: Vec<&Plan> = wanted.iter().map(|&index| &plans[index]).collect();
    let record_of =
        |plan: &&Plan| TableField::new("", FieldType::Record { fields: plan.schema.fields.clone() });
    let records: Vec<TableField> = wanted.iter().map(record_of).collect();
    let mut rows = Vec::new();
    for (plan, record) in wanted.iter().zip(&records) {
        rows.push(Column::of_row(record, plan.parts[0].declared.declaration.pointer.clone()));
    }
    let read = |(plan, row)| {
        let mut draft = Draft::new(plan, row, catalog);
        read_rows(&mut draft, files);
        let own_rows = draft.settle();
        (draft, own_rows)
    };
    let (mut drafts, own_rows): (Vec<Draft>, Vec<_>) =
        wanted.par_iter().copied().zip(&rows).map(read).unzip();
    // Advice from outside a table has one budget for all of them, which they take from in order.
    let mut adviser = Adviser::default();
    for draft in &mut drafts {
        draft.values.advise_on_assets(&mut adviser);
    }

    let mut entries = BTreeMap::new();
    for (plan, baked) in plans.iter().zip(known) {
        if let Some(baked) = baked {
            entries.insert(&plan.id, &baked.entry);
        }
    }
    let targets = keys_of_targets(&drafts, &entries, catalog);
    let mut dangling: Vec<_> = drafts.par_iter().map(|draft| find_dangling(draft, &targets)).collect();
    let mut adviser = Adviser::default();
    for reference in dangling.iter_mut().flatten() {
        reference.advise(&targets, &mut adviser);
    }
    drop(targets);

    let all = drafts.into_par_iter().zip(dangling).zip(own_rows);
    all.map(|((mut draft, dangling), own_rows)| {
        draft.report(dangling);
        finish(draft, own_rows.as_deref())
    })
    .collect()
}

/// The keys of each table that a draft refers to, if all its rows could be read.
fn keys_of_targets<'a>(
    drafts: &'a [Draft<'a>],
    entries: &BTreeMap<&AssetId, &'a Blob>,
    catalog: &'a Catalog,
) -> BTreeMap<&'a str, Keys<'a>> {
    let by_id: BTreeMap<&AssetId, &Draft> = drafts.iter().map(|draft| (&draft.plan.id, draft)).collect();
    let find = |id: &AssetId| {
        if let Some(&draft) = by_id.get(id) {
            (!draft.is_partial).then_some(Target::Draft(draft))
        } else if catalog.assets.contains_key(id) {
            Table::from_entry(&id.name, entries.get(id)?.bytes()).ok().map(Target::Baked)
        } else {
            catalog.base.get(id)?.table(&id.name).ok().map(Target::Baked)
        }
    };
    let ids: BTreeSet<&AssetId> = drafts.iter().flat_map(|draft| &draft.plan.targets).collect();
    ids.into_iter().filter_map(|id| Some((&*id.name, Keys::of(find(id)?)))).collect()
}

fn finish(mut draft: Draft, own_rows: Option<&[u32]>) -> (Option<Baked>, Vec<Diagnostic>) {
    let plan = draft.plan;
    if draft.values.count_stored(0) > MAX_VALUES {
        _ = draft.refuse(&draft.place.clone());
    }
    let mut values = draft.values;
    let mut baked = None;
    if !draft.is_partial && !values.places.has_errors() {
        let entry = values.writer.finish(&plan.schema, &draft.cells, own_rows);
        // Defaults and inherited values are shared here, but whoever reads the table gets each in full.
        let most_bytes = values.most_bytes_read(draft.row).filter(|_| !draft.has_heirs);
        let is_surely_small =
            most_bytes.is_some_and(|bytes| bytes.saturating_add(entry.bytes().len()) < SMALL_TABLE);
        if is_surely_small || Table::from_entry(&plan.id.name, entry.bytes()).is_ok() {
            values.uses.extend(plan.targets.iter().filter(|&id| *id != plan.id).cloned());
            baked = Some(Baked { entry, uses: values.uses.into_iter().collect() });
        } else {
            let message = "the rows of this table come to more than the limit of 1 GiB".to_owned();
            values.places.error(&draft.place, message, "split it into several tables");
        }
    }
    (baked, values.places.finish(&draft.place))
}
