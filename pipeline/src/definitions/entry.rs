//! Turns checked definitions into pack entries. Sounds are synthesised here.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use voxcade_defs::Field;
use voxcade_pack::{Blob, Kind, Sound};
use voxcade_synth::{Effect, Music, SAMPLE_RATE};

use super::definition::Definition;
use crate::cache::{Cache, Cached};
use crate::catalog::{Catalog, Origin};
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::json::Pointer;

/// In the cache, with the sound's entry as its one blob.
#[derive(Serialize, Deserialize)]
struct Synthesised;

impl Cached for Synthesised {
    const TYPE: &str = "synthesised sound";
}

/// Gives the catalog what each definition uses, and the entry of each that is not broken.
pub fn finish_all(
    definitions: &[Definition],
    catalog: &mut Catalog,
    cache: Option<&Cache>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let make = |definition: &Definition| (!definition.is_broken).then(|| entry(definition, cache));
    let entries: Vec<_> = definitions.par_iter().map(make).collect();
    for (definition, entry) in definitions.iter().zip(entries) {
        let Some(asset) = catalog.assets.get_mut(definition.id()) else { continue };
        asset.uses.clone_from(&definition.linked.uses);
        match (entry, &mut asset.origin) {
            (Some(Ok(entry)), Origin::Definition { blob, .. }) => {
                *blob = Some(entry);
                asset.is_broken = false;
            }
            (Some(Err(error)), _) => diagnostics.push(error),
            _ => {}
        }
    }
}

fn entry(definition: &Definition, cache: Option<&Cache>) -> Result<Blob, Diagnostic> {
    let linked = &definition.linked;
    if let Some(blob) = linked.blob.get() {
        return Ok(blob.clone());
    }
    let blob = if definition.id().kind == Kind::Sound {
        sound(definition, cache)?
    } else {
        Blob::new(linked.json.clone().into())
    };
    Ok(linked.blob.get_or_init(|| blob).clone())
}

fn sound(definition: &Definition, cache: Option<&Cache>) -> Result<Blob, Diagnostic> {
    let json = &definition.linked.json;
    let table = &definition.written().table;
    let value = definition.linked.value();
    let mismatch = |error| definition.error(&Pointer::default(), error);
    let music = if table == "music" { Some(Music::from_value(&value).map_err(mismatch)?) } else { None };
    let piece = music.as_ref().map(Music::piece).transpose();
    let piece = piece.map_err(|(path, message)| definition.error(&Pointer::of(&path), message))?;
    if definition.as_notes {
        return Ok(Sound::of_notes(SAMPLE_RATE, json).encode());
    }
    let inputs = Digest::of(&(table, json));
    if let Some(blob) = cache.and_then(|cache| cache.get::<Synthesised>(inputs)?.blobs.pop()) {
        return Ok(blob);
    }
    let samples = match piece {
        Some(piece) => piece.render(),
        None => Effect::from_value(&value).map_err(mismatch)?.render(),
    };
    let blob = Sound::new(SAMPLE_RATE, 1, &samples).encode();
    if let Some(cache) = cache {
        cache.put(inputs, &Synthesised, std::slice::from_ref(&blob));
    }
    Ok(blob)
}
