//! Chooses what goes into one pack, lays out its atlas and writes it.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use voxcade_pack::{Blob, Font, Kind, PackWriter, Page, Sprite, SpriteFrame};

use crate::catalog::{Asset, Catalog, Id};
use crate::manifest::{Budget, PackPlan};
use crate::{Diagnostic, atlas};

/// A pack that is ready to be written.
pub struct BakedPack {
    /// Its name in the manifest.
    pub name: String,
    /// The whole file.
    pub bytes: Vec<u8>,
    /// The kind and name of each asset and definition in it.
    pub contents: BTreeSet<(Kind, String)>,
    /// The triangles of its models, each at its heaviest frame.
    pub triangles: u64,
}

impl Budget {
    /// What is over the budget, said of `subject`.
    pub fn excesses(&self, subject: &str, triangles: u64, bytes: u64) -> impl Iterator<Item = String> {
        [(self.triangles, triangles, "triangles"), (self.bytes, bytes, "bytes")].into_iter().filter_map(
            move |(limit, used, unit)| {
                limit
                    .filter(|&limit| used > limit)
                    .map(|limit| format!("{subject} has {used} {unit}, over its budget of {limit}"))
            },
        )
    }
}

/// Makes one pack. `provided` is what the packs beneath it hold.
pub fn assemble(
    plan: &PackPlan,
    catalog: &Catalog,
    provided: &BTreeSet<Id>,
) -> Result<BakedPack, Vec<Diagnostic>> {
    let fail = |message: String| Diagnostic { message, ..plan.place.clone() };
    let chosen = choose(plan, catalog, provided)?;
    let mut entries = sprite_entries(plan, &chosen)?;
    let (mut pieces, mut triangles) = (BTreeMap::new(), 0);
    for (&(kind, name), asset) in chosen.iter().filter(|(id, _)| !matches!(id.0, Kind::Sprite | Kind::Font)) {
        entries.extend(asset.blob.clone().map(|blob| (*kind, name.clone(), blob)));
        if let Some(imported) = asset.imported.as_ref().filter(|_| *kind == Kind::Model) {
            let own = imported.items.iter().filter(|item| matches!(item.kind, Kind::Shape | Kind::Palette));
            pieces.extend(own.map(|item| ((item.kind, &item.name), &item.blob)));
            triangles += imported.triangles;
        }
    }
    entries.extend(pieces.into_iter().map(|((kind, name), blob)| (kind, name.clone(), blob.clone())));
    if plan.settings.compress {
        entries.par_iter_mut().for_each(|entry| entry.2 = entry.2.clone().compressed());
    }
    let mut writer = PackWriter::default();
    entries.into_iter().for_each(|(kind, name, blob)| writer.add(kind, &name, blob));
    let (name, bytes) =
        (plan.settings.name.to_string(), writer.finish().map_err(|error| vec![fail(error.to_string())])?);
    let excesses: Vec<_> = plan
        .settings
        .budget
        .excesses(&format!("the pack `{name}`"), triangles, bytes.len() as u64)
        .map(fail)
        .collect();
    if excesses.is_empty() {
        Ok(BakedPack { name, bytes, contents: chosen.into_keys().cloned().collect(), triangles })
    } else {
        Err(excesses)
    }
}

/// What the pack's patterns match, and all that this needs.
fn choose<'a>(
    plan: &PackPlan,
    catalog: &'a Catalog,
    provided: &BTreeSet<Id>,
) -> Result<BTreeMap<&'a Id, &'a Asset>, Vec<Diagnostic>> {
    let is_excluded = |asset: &Asset| asset.aliases.iter().any(|alias| plan.exclude.matches(alias));
    let is_wanted = |id: &Id, asset: &Asset| {
        id.0 == Kind::Game || asset.aliases.iter().any(|alias| plan.include.matches(alias))
    };
    let available = |&(id, asset): &(&Id, &Asset)| asset.blob.is_some() && !provided.contains(id);
    let mut pending: Vec<_> = catalog
        .assets
        .iter()
        .filter(available)
        .filter(|(id, asset)| is_wanted(id, asset) && !is_excluded(asset))
        .collect();
    let (mut chosen, mut errors) = (BTreeMap::new(), Vec::new());
    while let Some((id, asset)) = pending.pop() {
        if chosen.insert(id, asset).is_some() {
            continue;
        }
        for (used_id, used) in
            asset.uses.iter().filter_map(|used| catalog.assets.get_key_value(used)).filter(available)
        {
            if !is_excluded(used) {
                pending.push((used_id, used));
            } else if !catalog.base.contains_key(used_id) {
                let message = format!(
                    "the {} `{}` needs the {} `{}`, which the pack `{}` excludes",
                    id.0, id.1, used_id.0, used_id.1, plan.settings.name
                );
                errors.push(Diagnostic { message, ..asset.place.clone() });
            }
        }
    }
    if errors.is_empty() { Ok(chosen) } else { Err(errors) }
}

enum Framed {
    Sprite(Sprite),
    Font(Font),
}

impl Framed {
    fn frames(&mut self) -> Vec<&mut SpriteFrame> {
        match self {
            Self::Sprite(sprite) => sprite.frames.iter_mut().collect(),
            Self::Font(font) => font.glyphs.values_mut().map(|glyph| &mut glyph.frame).collect(),
        }
    }
}

/// The chosen sprites and fonts with their places in the atlas, and its pages.
fn sprite_entries(
    plan: &PackPlan,
    chosen: &BTreeMap<&Id, &Asset>,
) -> Result<Vec<(Kind, String, Blob)>, Vec<Diagnostic>> {
    let (mut all, mut pictures, mut errors) = (Vec::new(), Vec::new(), Vec::new());
    for (&id, asset) in chosen {
        let (Some(blob), Some(imported)) = (&asset.blob, &asset.imported) else { continue };
        let framed = match id.0 {
            Kind::Sprite => serde_json::from_slice(blob.bytes()).map(Framed::Sprite),
            Kind::Font => serde_json::from_slice(blob.bytes()).map(Framed::Font),
            _ => continue,
        };
        let mut framed = framed.expect("an importer wrote this");
        let pages: Vec<&Blob> = imported.pages().collect();
        let first = pictures.len();
        pictures.extend(
            framed.frames().iter().map(|frame| {
                Page::decode(pages[frame.page as usize].bytes()).expect("an importer wrote this")
            }),
        );
        if let Some(Page { size: [width, height], .. }) =
            pictures[first..].iter().find(|picture| !atlas::fits(picture.size, &plan.settings.atlas))
        {
            let message = format!(
                "a picture of {width}×{height}, with its extruded edge, does not fit the `pageSize` of the pack `{}`",
                plan.settings.name
            );
            errors.push(Diagnostic { message, ..asset.place.clone() });
        }
        all.push((id, framed));
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let atlas = atlas::lay_out(&pictures, &plan.settings.atlas);
    let mut places = atlas.places.into_iter();
    let mut entries: Vec<_> = atlas
        .pages
        .into_iter()
        .enumerate()
        .map(|(number, blob)| (Kind::Page, number.to_string(), blob))
        .collect();
    for ((kind, name), mut framed) in all {
        for (frame, (page, [left, top])) in framed.frames().into_iter().zip(&mut places) {
            (frame.page, frame.rect[0], frame.rect[1]) = (page, left, top);
        }
        let blob = match framed {
            Framed::Sprite(sprite) => sprite.encode(),
            Framed::Font(font) => font.encode(),
        };
        entries.push((*kind, name.clone(), blob));
    }
    Ok(entries)
}
