//! Takes saved files into the definitions of the last build, if the checks across the project cannot tell.
//!
//! Those checks see a definition only through its [`interface`], and through what it gives to scripts. They
//! found no error in the last build, and nothing to say of these files. So while every interface stays the
//! same, only the scripts have to be asked again.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;
use voxcade_pack::Kind;

use super::definition::Definition;
use super::entities::Findings;
use super::ids::Sources;
use super::inherit::{Lineage, Parent};
use super::link::Links;
use super::linked::Linked;
use super::read::{parse_inputs, read};
use super::{DefinitionState, entry, references, scripts};
use crate::catalog::{Catalog, Origin};
use crate::digest::Digest;
use crate::json::Pointer;
use crate::scan::Source;
use crate::tables::UsedFiles;

/// What this stage has put into a catalog.
pub struct Entered {
    pub(super) definitions: Vec<Definition>,
    pub(super) links: Links,
    /// By their paths under the source folder.
    pub(super) files: HashMap<String, EnteredFile>,
    pub(super) sources: Sources,
    pub row_files: UsedFiles,
}

pub struct EnteredFile {
    pub bytes: Digest,
    /// Their indices.
    pub definitions: Range<usize>,
    pub has_tables: bool,
}

/// All that other definitions and the checks take from one, but for where in its file it says so.
/// Whatever a new check reads has to be in here.
fn interface(definition: &Definition) -> Digest {
    let written = definition.written();
    let Linked { uses, contained, supplied, own, findings, json: _, entry: _ } = &*definition.linked;
    let Findings { game_texts, text_components, script_uses: _ } = findings;
    let extends = Pointer::to_key("extends");
    let parent = written.references.iter().find(|reference| reference.pointer == extends);
    let declared: BTreeSet<_> = written.declared.iter().map(|label| (label.kind, &label.name)).collect();
    let label_uses = written.label_uses.iter().map(|used| (used.label.kind, &used.label.name, used.is_own));
    let label_uses: BTreeSet<_> = label_uses.collect();
    let contained: BTreeSet<_> = contained.iter().collect();
    let texts: Vec<_> =
        game_texts.iter().map(|shown| (&shown.text, shown.pointer == Pointer::default())).collect();
    let components: Vec<_> =
        text_components.iter().map(|shown| (&shown.text, &shown.font, &shown.entity)).collect();
    let labels = format!("{declared:?} {label_uses:?}");
    let parent = parent.map(|parent| &parent.wanted);
    Digest::of(&(&written.id, parent, labels, uses, contained, supplied, own, texts, components))
}

fn script_uses(definition: &Definition) -> Digest {
    let uses = definition.linked.findings.script_uses.iter();
    let uses: Vec<_> = uses.map(|used| (&used.script, &used.entity, used.is_system, &used.given)).collect();
    Digest::of(&uses)
}

/// A definition as the checks see it.
struct Seen {
    interface: Digest,
    script_uses: Digest,
}

impl Seen {
    fn of(definition: &Definition) -> Self {
        Self { interface: interface(definition), script_uses: script_uses(definition) }
    }
}

/// The definitions that have to be linked again, by their indices, as they were before.
type Stale = HashMap<usize, Seen>;

impl Entered {
    /// None if that takes a whole build, and neither this nor the catalog is then of any use.
    /// `has_diagnostics` says whether the last build had anything to say of a file.
    pub fn amend<'a>(
        &mut self,
        saved: impl Iterator<Item = &'a Source>,
        has_diagnostics: impl Fn(&Source) -> bool,
        catalog: &mut Catalog,
        state: &mut DefinitionState,
    ) -> Option<()> {
        let mut stale = Stale::default();
        for source in saved {
            self.replace_file(source, has_diagnostics(source), &mut stale, catalog, state)?;
        }
        if stale.is_empty() {
            return Some(());
        }
        let mut with_other_script_uses = Vec::new();
        for generation in 0..self.links.lineage.generations.len() {
            let indices = self.stale_in(generation, &mut stale);
            self.link_again(&indices, catalog, state)?;
            let now: Vec<_> = indices.par_iter().map(|&index| Seen::of(&self.definitions[index])).collect();
            for (index, now) in indices.into_iter().zip(now) {
                let before = &stale[&index];
                // The checks read the settings of the game whole.
                if self.definitions[index].id().kind == Kind::Game || now.interface != before.interface {
                    return None;
                }
                if now.script_uses != before.script_uses {
                    with_other_script_uses.push(index);
                }
            }
        }
        let is_accepted = with_other_script_uses.is_empty()
            || scripts::accept(&with_other_script_uses, &self.definitions, &self.sources, catalog);
        is_accepted.then_some(())
    }

    fn replace_file(
        &mut self,
        source: &Source,
        has_diagnostics: bool,
        stale: &mut Stale,
        catalog: &mut Catalog,
        state: &mut DefinitionState,
    ) -> Option<()> {
        let entered = self.files.get_mut(&source.relative)?;
        let read = read(source, &state.files, &state.parsed).ok()?;
        if let Some(stamp) = source.stamp {
            state.files.insert(stamp, read.bytes);
        }
        if read.bytes == entered.bytes {
            return Some(());
        }
        let parsed = read.parsed.ok().filter(|_| read.diagnostics.is_empty())?;
        state.parsed.remove(parse_inputs(source, entered.bytes));
        state.parsed.insert(parse_inputs(source, read.bytes), &parsed);
        let has_rows = entered.has_tables
            || !parsed.tables.is_empty()
            || self.row_files.paths.contains(&source.relative);
        if has_rows || has_diagnostics || parsed.definitions.len() != entered.definitions.len() {
            return None;
        }
        entered.bytes = read.bytes;
        for (place, index) in entered.definitions.clone().enumerate() {
            let old = &mut self.definitions[index];
            let mut new = Definition::new(&read.file, &parsed, place, old.as_notes);
            if new.id() != old.id() || new.written().table != old.written().table {
                return None;
            }
            if new.written().digest != old.written().digest {
                stale.insert(index, Seen::of(old));
            }
            let Origin::Definition { file, pointer, .. } = &mut catalog.assets.get_mut(new.id())?.origin
            else {
                return None;
            };
            file.clone_from(&read.file);
            pointer.clone_from(&new.written().pointer);
            new.linked = Arc::clone(&old.linked);
            *old = new;
        }
        Some(())
    }

    /// The stale definitions of one generation, once the children of stale ones have become stale too.
    fn stale_in(&self, generation: usize, stale: &mut Stale) -> Vec<usize> {
        let Lineage { generations, parents, .. } = &self.links.lineage;
        let is_heir = |index: &usize| match parents[*index] {
            Parent::Own(parent) => stale.contains_key(&parent) && !stale.contains_key(index),
            _ => false,
        };
        let heirs: Vec<usize> = generations[generation].iter().copied().filter(is_heir).collect();
        stale.par_extend(heirs.into_par_iter().map(|index| (index, Seen::of(&self.definitions[index]))));
        generations[generation].iter().copied().filter(|index| stale.contains_key(index)).collect()
    }

    /// None of them may be another's parent.
    fn link_again(
        &mut self,
        indices: &[usize],
        catalog: &mut Catalog,
        state: &mut DefinitionState,
    ) -> Option<()> {
        let link = |&index: &usize| {
            let names = references::resolve(&self.definitions[index], catalog);
            (!names.contains(&None)).then(|| self.links.link(index, &self.definitions, &names, &state.linked))
        };
        let links: Vec<_> = indices.par_iter().map(link).collect::<Option<_>>()?;
        for (&index, (digest, linked)) in indices.iter().zip(links) {
            state.linked.remove(self.links.digests[index].replace(digest)?);
            state.linked.insert(digest, &linked);
            let definition = &mut self.definitions[index];
            definition.linked = linked;
            if let Origin::Definition { entry, .. } = &mut catalog.assets.get_mut(definition.id())?.origin {
                *entry = Some(entry::entry_of(definition).ok()?);
            }
        }
        Some(())
    }
}
