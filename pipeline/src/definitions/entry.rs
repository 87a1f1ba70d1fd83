//! Turns checked definitions into pack entries.

use std::sync::Arc;

use rayon::prelude::*;
use voxcade_pack::{Blob, Kind, Sound};
use voxcade_synth::SAMPLE_RATE;

use super::definition::Definition;
use crate::catalog::{Catalog, DefinitionEntry, Origin};
use crate::diagnostic::Diagnostic;
use crate::synthesis::Synthesis;

/// Gives the catalog what each definition uses, and the entry of each that is not broken.
pub fn finish_all(definitions: &[Definition], catalog: &mut Catalog, diagnostics: &mut Vec<Diagnostic>) {
    let make = |definition: &Definition| (!definition.is_broken).then(|| entry_of(definition));
    let entries: Vec<_> = definitions.par_iter().map(make).collect();
    for (definition, made) in definitions.iter().zip(entries) {
        let Some(asset) = catalog.assets.get_mut(definition.id()) else { continue };
        asset.uses.clone_from(&definition.linked.uses);
        match (made, &mut asset.origin) {
            (Some(Ok(made)), Origin::Definition { entry, .. }) => {
                *entry = Some(made);
                asset.is_broken = false;
            }
            (Some(Err(error)), _) => diagnostics.push(error),
            _ => {}
        }
    }
}

pub fn entry_of(definition: &Definition) -> Result<DefinitionEntry, Diagnostic> {
    let linked = &definition.linked;
    if let Some(entry) = linked.entry.get() {
        return Ok(entry.clone());
    }
    let entry = if definition.id().kind == Kind::Sound {
        sound_entry(definition)?
    } else {
        DefinitionEntry::Ready(Blob::new(linked.json.clone().into()))
    };
    Ok(linked.entry.get_or_init(|| entry).clone())
}

/// The notes are checked also if they are stored as they are.
fn sound_entry(definition: &Definition) -> Result<DefinitionEntry, Diagnostic> {
    let linked = &definition.linked;
    let synthesis =
        Synthesis::new(&linked.value()).map_err(|wrong| definition.error(&wrong.pointer, wrong.message))?;
    Ok(if definition.as_notes {
        DefinitionEntry::Ready(Sound::of_notes(SAMPLE_RATE, &linked.json).encode())
    } else {
        DefinitionEntry::Synthesised(Arc::new(synthesis))
    })
}
