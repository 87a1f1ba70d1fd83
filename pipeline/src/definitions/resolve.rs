//! Links definitions to each other and to assets, and turns them into pack entries.

use std::collections::BTreeSet;

use rayon::prelude::*;
use voxcade_defs::{Field, Target, descend};
use voxcade_pack::{Blob, Kind, Sound};
use voxcade_synth::{Effect, Music, SAMPLE_RATE};

use super::{Definition, inherit, labels, scripts};
use crate::catalog::{Asset, Catalog};
use crate::imported::Imported;
use crate::json::key;
use crate::{Cache, Diagnostic};

/// Puts `definitions` into the catalog. Those with errors go in without an entry.
pub fn resolve(
    mut definitions: Vec<Definition>,
    catalog: &mut Catalog,
    cache: Option<&Cache>,
    diagnostics: &mut Vec<Diagnostic>,
) {
    definitions.retain(|definition| {
        let asset = Asset {
            place: definition.file.key_error(&definition.path, ""),
            aliases: [definition.relative.clone(), format!("{}/{}", definition.table, definition.name)],
            body: None,
            imported: None,
            uses: BTreeSet::new(),
            keep: definition.keep || definition.kind != Kind::Sound,
        };
        catalog
            .add((definition.kind, definition.name.clone()), asset)
            .map_err(|error| diagnostics.push(error))
            .is_ok()
    });
    for definition in &mut definitions {
        link(definition, catalog, diagnostics);
    }
    let written: Vec<_> = definitions.par_iter().map(|definition| definition.value.clone()).collect();
    inherit::flatten(&mut definitions, catalog, diagnostics);
    scripts::check_scripts(&mut definitions, &written, catalog, diagnostics);
    labels::check_labels(&mut definitions, catalog, diagnostics);
    let finish = |mut definition: Definition| {
        let entry = (!definition.broken).then(|| entry(&definition, cache));
        // What an entry needs is what it names once its inheritance is flattened.
        let flattened = voxcade_defs::definition_shape(definition.kind)
            .map(|shape| voxcade_defs::check(&shape, &mut definition.value).mentions);
        let uses = flattened.into_iter().flatten().filter_map(|mention| match mention.target {
            Target::Entry(kind) => Some((kind, mention.text)),
            _ => None,
        });
        ((definition.kind, definition.name), entry, uses.collect::<BTreeSet<_>>())
    };
    for (id, entry, uses) in definitions.into_par_iter().map(finish).collect::<Vec<_>>() {
        if let Some(asset) = catalog.assets.get_mut(&id) {
            (asset.body, asset.uses) = (
                entry.and_then(|entry| entry.map_err(|error| diagnostics.push(error)).ok()).map(Into::into),
                uses,
            );
        }
    }
    written.into_par_iter().for_each(drop);
}

/// Replaces each reference with the full name that it means.
fn link(definition: &mut Definition, catalog: &Catalog, diagnostics: &mut Vec<Diagnostic>) {
    for mention in definition.mentions.clone() {
        let Target::Entry(kind) = mention.target else { continue };
        match (catalog.resolve(kind, &mention.text), descend(&mut definition.value, &mention.path)) {
            (Ok(name), Some(value)) => *value = name.into(),
            (Ok(_), None) => {}
            // Its syntax error is the mistake to report.
            (Err(_), _) if catalog.may_be_unparsed(kind, &mention.text) => definition.broken = true,
            (Err((message, help)), _) => {
                diagnostics.push(definition.error(&mention.path, message).with_help(help));
                definition.broken = true;
            }
        }
    }
    if definition.kind == Kind::Path && !definition.broken && definition.value["points"][1].is_null() {
        diagnostics.push(definition.error(&[key("points")], "a path needs at least two points"));
        definition.broken = true;
    }
}

fn entry(definition: &Definition, cache: Option<&Cache>) -> Result<Blob, Diagnostic> {
    let json = definition.value.to_string();
    if definition.kind != Kind::Sound {
        return Ok(Blob::new(json.into()));
    }
    let mismatch = |error| definition.error(&[], error);
    let music = (definition.table == "music").then(|| Music::from_value(&definition.value));
    let music = music.transpose().map_err(mismatch)?;
    let piece = music.as_ref().map(Music::piece).transpose();
    let piece = piece.map_err(|(path, message)| definition.error(&path, message))?;
    if definition.as_notes {
        return Ok(Sound::of_notes(SAMPLE_RATE, &json).encode());
    }
    let key = Cache::key(json.as_bytes(), &definition.table.into());
    if let Some(item) = cache.and_then(|cache| cache.get(key)?.items.pop()) {
        return Ok(item.body.blob().clone());
    }
    let samples = match piece {
        Some(piece) => piece.render(),
        None => Effect::from_value(&definition.value).map_err(mismatch)?.render(),
    };
    let blob = Sound::new(SAMPLE_RATE, 1, &samples).encode();
    cache.inspect(|cache| cache.put(key, &Imported::of(Kind::Sound, blob.clone())));
    Ok(blob)
}
