//! Bitmap fonts, from the cells of a sheet.

use image::RgbaImage;
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Font, Glyph, Kind};

use super::sprite::{add_picture, ink};
use super::{Imported, Item};
use crate::manifest::{FontSettings, Rule};

pub fn import(cells: &[RgbaImage], settings: &FontSettings, rule: &Rule) -> Result<Imported, String> {
    let characters: Vec<char> = if settings.characters.is_empty() {
        (' '..='~').take(cells.len()).collect()
    } else {
        settings.characters.nfc().collect()
    };
    if characters.len() > cells.len() {
        return Err(format!(
            "the font names {} characters, but the sheet has {} cells",
            characters.len(),
            cells.len()
        ));
    }
    let (mut imported, mut font) = (Imported::default(), Font::default());
    for (character, cell) in characters.into_iter().zip(cells) {
        let mut glyph = Glyph::default();
        glyph.frame = add_picture(&mut imported, cell, true, rule.bleed);
        glyph.advance = cell.width();
        if !settings.monospace {
            glyph.frame.offset[0] = 0;
            glyph.advance =
                ink(cell).map_or(cell.width().div_ceil(2), |[_, _, width, _]| width + settings.spacing);
        }
        font.line_height = cell.height();
        font.glyphs.entry(character).or_insert(glyph);
    }
    imported.items.push(Item::new(Kind::Font, "", font.encode()));
    Ok(imported)
}
