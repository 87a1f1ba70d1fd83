//! Bitmap fonts, from the outlines of a TrueType or an OpenType file.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Font, Glyph, Kind};

use super::error::Cause;
use super::sprite::Sprites;
use crate::formats::MAX_PIXELS;
use crate::formats::typeface::{GlyphPicture, KerningPair, Rasterizer, Typeface};
use crate::imported::{Imported, Item};
use crate::manifest::{FontSettings, Rule, character_range};
use crate::names::{list_some, spell};
use crate::trimmed::{self, Trimmed};

/// ASCII, Latin-1, and the dashes, quotes and signs that a word processor puts in Western text.
const USUAL_CHARACTERS: [RangeInclusive<char>; 8] =
    [' '..='~', '\u{a0}'..='ÿ', 'Œ'..='œ', '–'..='—', '‘'..='„', '•'..='•', '…'..='…', '€'..='€'];
const REGULAR_WEIGHT: f32 = 400.0;
/// The work grows with the square of this.
const MOST_KERNED: usize = 1024;

pub fn import(typeface: &Typeface, rule: &Rule) -> Result<Imported, Cause> {
    let settings = rule.font.clone().unwrap_or_default();
    let mut imported = Imported::default();
    if settings.weight.is_some() && !typeface.has_weights() {
        imported.warnings.push("`weight` does nothing: this is not a variable font with weights".to_owned());
    }
    let typeface = typeface.at_weight(settings.weight.unwrap_or(REGULAR_WEIGHT));
    let characters = choose_characters(&typeface, &settings, &mut imported.warnings)?;
    let mut kerning = Vec::new();
    if !settings.monospace {
        kerning = typeface.kerning(&choose_kerned(&characters, &mut imported.notes))?;
    }

    let mut glyphs = Glyphs { pictures: Sprites::new(imported, rule), bleed: rule.bleed, pixels: 0 };
    let mut fonts = Vec::new();
    for (name, size) in named_sizes(&settings) {
        let rasterizer = Rasterizer::new(&typeface, size, settings.smooth)?;
        let mut font = glyphs.draw_font(&rasterizer, &characters, &settings)?;
        add_kerning(&mut font, &kerning, size);
        fonts.push(Item::new(Kind::Font, name, font.encode()));
    }
    let mut imported = glyphs.pictures.finish();
    imported.items.extend(fonts);
    Ok(imported)
}

/// Each size, with what follows the file's name in that of its font.
fn named_sizes(settings: &FontSettings) -> BTreeSet<(String, u32)> {
    let numbered = settings.sizes.iter().map(|&size| (format!("-{size}"), size));
    numbered.chain(settings.size.map(|size| (String::new(), size))).collect()
}

/// Only a character that is listed by itself is missed, since few fonts have all of a range.
fn choose_characters(
    typeface: &Typeface,
    settings: &FontSettings,
    warnings: &mut Vec<String>,
) -> Result<BTreeSet<char>, Cause> {
    let listed: BTreeSet<char> = settings.characters.nfc().filter(|listed| !listed.is_control()).collect();
    let mut ranges: Vec<_> = settings.ranges.iter().filter_map(|range| character_range(range)).collect();
    if listed.is_empty() {
        ranges.extend(USUAL_CHARACTERS);
    }
    let wanted = ranges.into_iter().flatten().chain(listed.iter().copied()).chain([' ']);
    let found: BTreeSet<char> =
        wanted.filter(|&wanted| !wanted.is_control() && typeface.has(wanted)).collect();
    if found.iter().all(|character| character.is_whitespace()) {
        return Err(Cause::NoCharacters);
    }
    if !listed.is_subset(&found) {
        let missing: Vec<String> = listed.difference(&found).copied().map(spell).collect();
        warnings
            .push(format!("it has no {}, which the rule's `characters` lists", list_some(missing.iter())));
    }
    Ok(found)
}

fn choose_kerned(characters: &BTreeSet<char>, notes: &mut Vec<String>) -> Vec<char> {
    let mut kerned: Vec<char> =
        characters.iter().copied().filter(|&one| Typeface::may_be_kerned(one)).collect();
    if let Some(&first_without) = kerned.get(MOST_KERNED) {
        let first_without = spell(first_without);
        notes.push(format!(
            "only {MOST_KERNED} characters are kerned, so those from `{first_without}` on are not"
        ));
    }
    kerned.truncate(MOST_KERNED);
    kerned
}

fn add_kerning(font: &mut Font, pairs: &[KerningPair], size: u32) {
    for &KerningPair { left, right, ems } in pairs {
        let pixels = (ems * size as f32).round() as i32;
        if pixels != 0 {
            font.kerning.entry(left).or_default().insert(right, pixels);
        }
    }
}

/// The pictures of all sizes of one file.
struct Glyphs<'a> {
    pictures: Sprites<'a>,
    bleed: bool,
    pixels: u64,
}

impl Glyphs<'_> {
    fn draw_font(
        &mut self,
        rasterizer: &Rasterizer,
        characters: &BTreeSet<char>,
        settings: &FontSettings,
    ) -> Result<Font, Cause> {
        let mut drawn = Vec::new();
        for &character in characters {
            let picture = rasterizer.draw(character)?;
            self.pixels += u64::from(picture.image.width()) * u64::from(picture.image.height());
            if self.pixels > MAX_PIXELS {
                return Err(Cause::GlyphsTooLarge { limit: MAX_PIXELS });
            }
            drawn.push(picture);
        }
        let widest = drawn.iter().map(|picture| picture.advance).max().unwrap_or_default();
        let mut font = Font::default();
        font.line_height = rasterizer.line_height;
        font.baseline = Some(rasterizer.baseline);
        for (&character, mut picture) in characters.iter().zip(drawn) {
            if settings.monospace {
                picture.corner[0] += (widest - picture.advance) as i32 / 2;
                picture.advance = widest;
            }
            picture.advance = picture.advance.saturating_add(settings.spacing.unwrap_or(0));
            font.glyphs.insert(character, self.add(picture, font.line_height));
        }
        Ok(font)
    }

    fn add(&mut self, picture: GlyphPicture, line_height: u32) -> Glyph {
        let trimming = trimmed::Options { trim: true, bleed: self.bleed };
        let mut glyph = Glyph::default();
        glyph.advance = picture.advance;
        glyph.frame = self.pictures.add_picture(Trimmed::of(picture.image, trimming));
        let cell = [picture.advance, line_height];
        for (axis, corner) in picture.corner.into_iter().enumerate() {
            let start = corner + glyph.frame.offset[axis] as i32;
            glyph.overhang[axis] = start.min(0).unsigned_abs();
            glyph.frame.offset[axis] = start.max(0).unsigned_abs();
            glyph.frame.size[axis] = cell[axis].max(glyph.frame.offset[axis] + glyph.frame.rect[axis + 2]);
        }
        glyph
    }
}
