//! The atlas of a pack: the pictures of its sprites and fonts, laid out on pages.

mod layout;

pub use layout::place_boxes;
use voxcade_pack::{Blob, Font, Kind, Page, Sprite, SpriteFrame};

use crate::imported::Item;
use crate::manifest::PackSettings;

/// A sprite or a font, as its importer left it.
pub struct Member<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub entry: &'a Blob,
    /// The `Page` items of its file, in order.
    pub pictures: Vec<&'a Blob>,
}

/// Why a member has no place in the atlas.
#[derive(Debug, thiserror::Error)]
#[error("a picture of {}×{}, with its extruded edge, does not fit the `pageSize` of the pack `{pack}`", size[0], size[1])]
pub struct AtlasError {
    /// The index of the member.
    pub member: usize,
    size: [u32; 2],
    pack: String,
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

/// The entries of the atlas's pages, and of the members with their places on them.
pub fn build(members: &[Member], pack: &PackSettings) -> Result<Vec<Item>, Vec<AtlasError>> {
    let mut all = Vec::new();
    let mut pictures = Vec::new();
    let mut errors = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let framed = match member.kind {
            Kind::Font => serde_json::from_slice(member.entry.bytes()).map(Framed::Font),
            _ => serde_json::from_slice(member.entry.bytes()).map(Framed::Sprite),
        };
        let mut framed = framed.expect("an importer wrote this");
        let first = pictures.len();
        for frame in framed.frames() {
            pictures.push(
                Page::decode(member.pictures[frame.page as usize].bytes()).expect("an importer wrote this"),
            );
        }
        if let Some(picture) =
            pictures[first..].iter().find(|picture| !layout::fits(picture.size, &pack.atlas))
        {
            errors.push(AtlasError { member: index, size: picture.size, pack: pack.name.to_string() });
        }
        all.push(framed);
    }
    if !errors.is_empty() {
        return Err(errors);
    }
    let atlas = layout::lay_out(&pictures, &pack.atlas);
    let mut places = atlas.places.into_iter();
    let mut entries = Vec::new();
    for (number, blob) in atlas.pages.into_iter().enumerate() {
        entries.push(Item::new(Kind::Page, number.to_string(), blob));
    }
    for (member, mut framed) in members.iter().zip(all) {
        for (frame, (page, corner)) in framed.frames().into_iter().zip(&mut places) {
            frame.page = page;
            frame.rect[..2].copy_from_slice(&corner);
        }
        let blob = match framed {
            Framed::Sprite(sprite) => sprite.encode(),
            Framed::Font(font) => font.encode(),
        };
        entries.push(Item::new(member.kind, member.name, blob));
    }
    Ok(entries)
}
