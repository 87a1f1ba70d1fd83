//! Bitmap fonts, from the cells of a sheet.

use image::RgbaImage;
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Font, Glyph, Kind};

use super::error::Cause;
use super::sprite::Sprites;
use crate::imported::{Imported, Item};
use crate::manifest::{FontSettings, Rule};
use crate::trimmed::{self, Ink, Trimmed};

pub fn import(cells: Vec<RgbaImage>, settings: &FontSettings, rule: &Rule) -> Result<Imported, Cause> {
    let characters: Vec<char> = if settings.characters.is_empty() {
        (' '..='~').take(cells.len()).collect()
    } else {
        settings.characters.nfc().collect()
    };
    if characters.len() > cells.len() {
        return Err(Cause::TooFewCells { characters: characters.len(), cells: cells.len() });
    }
    let mut pictures = Sprites::new(Imported::default(), rule);
    let mut font = Font::default();
    for (character, cell) in characters.into_iter().zip(cells) {
        font.line_height = cell.height();
        let mut glyph = Glyph::default();
        glyph.advance = advance(&cell, settings);
        glyph.frame =
            pictures.add_picture(Trimmed::of(cell, trimmed::Options { trim: true, bleed: rule.bleed }));
        if !settings.monospace {
            glyph.frame.offset[0] = 0;
        }
        font.glyphs.entry(character).or_insert(glyph);
    }
    let mut imported = pictures.finish();
    imported.items.push(Item::new(Kind::Font, "", font.encode()));
    Ok(imported)
}

fn advance(cell: &RgbaImage, settings: &FontSettings) -> u32 {
    if settings.monospace {
        return cell.width();
    }
    match Ink::of(cell) {
        Some(ink) => ink.size[0] + settings.spacing.unwrap_or(1),
        // A space.
        None => cell.width().div_ceil(2),
    }
}
