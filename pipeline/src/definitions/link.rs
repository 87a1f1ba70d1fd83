//! Links each definition whose inputs have changed, parents first.

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::Value;
use voxcade_pack::Kind;

use super::definition::Definition;
use super::entities;
use super::inherit::{self, Lineage, Parent};
use super::linked::{Linked, OwnLabels};
use super::patch;
use super::references::{self, FullNames};
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Memo};

/// How the definitions of a build were linked.
pub struct Links {
    pub lineage: Lineage,
    /// For each definition, that of all that its link read.
    pub digests: Vec<Option<Digest>>,
}

impl Links {
    /// The digest and the link of one definition, whose parent has its own.
    pub fn link(
        &self,
        index: usize,
        definitions: &[Definition],
        names: &FullNames,
        known: &Memo<Linked>,
    ) -> (Digest, Arc<Linked>) {
        let definition = &definitions[index];
        let parent = &self.lineage.parents[index];
        let parent_digest = match parent {
            Parent::None => None,
            Parent::Own(parent) => self.digests[*parent],
            Parent::Base(value) => Some(Digest::of(&value.to_string())),
        };
        let flags = [definition.is_broken, definition.as_notes];
        let digest = Digest::of(&(definition.written().digest, names, parent_digest, flags));
        let linked = known.get(digest);
        (digest, linked.unwrap_or_else(|| Arc::new(link(definition, names, parent, definitions))))
    }
}

pub fn link_all(
    definitions: &mut [Definition],
    catalog: &Catalog,
    memo: &mut Memo<Linked>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Links {
    let names = references::resolve_all(definitions, catalog, diagnostics);
    let lineage = inherit::lineage(definitions, &names, catalog, diagnostics);
    let last = memo.take();
    let mut links = Links { lineage, digests: vec![None; definitions.len()] };
    for generation in &links.lineage.generations {
        let link_one = |&index: &usize| links.link(index, definitions, &names[index], &last);
        let results: Vec<_> = generation.par_iter().map(link_one).collect();
        for (&index, (digest, linked)) in generation.iter().zip(results) {
            memo.insert(digest, &linked);
            links.digests[index] = Some(digest);
            definitions[index].linked = linked;
        }
    }
    links
}

/// Whatever this reads has to be in the digest above.
fn link(definition: &Definition, names: &FullNames, parent: &Parent, all: &[Definition]) -> Linked {
    let written = definition.written();
    let mut value = written.value();
    for (reference, name) in written.references.iter().zip(names) {
        if let Some(name) = *name
            && name != reference.text
            && let Some(place) = value.pointer_mut(reference.pointer.as_str())
        {
            *place = name.into();
        }
    }
    let mut findings = entities::find(&written.id, &value);
    let is_prefab = written.id.kind == Kind::Prefab;
    let inherited = || match parent {
        Parent::None => Value::Null,
        Parent::Own(parent) => all[*parent].linked.value(),
        Parent::Base(inherited) => inherited.clone(),
    };
    if !definition.is_broken && is_prefab {
        value = inherit::flatten(&inherited(), &value);
    } else if !definition.is_broken && patch::is_patched(written.id.kind) {
        value = patch::flatten(written.id.kind, inherited(), value);
    }
    if is_prefab {
        findings.note_untitled_ship(&written.id.name, &value);
    }
    let has_own_labels = is_prefab && written.label_uses.iter().any(|used| used.is_own);
    let own = if has_own_labels { OwnLabels::of(&value) } else { OwnLabels::default() };
    Linked::new(written.id.kind, value, own, findings)
}
