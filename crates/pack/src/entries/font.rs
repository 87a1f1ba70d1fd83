//! Fonts, whose glyphs are pictures of the atlas.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::decode::{decode_json, to_json};
use super::sprite::SpriteFrame;
use crate::{Blob, Error, Kind, Pack};

/// A bitmap font.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Font {
    /// Pixels from one line to the next.
    pub line_height: u32,
    /// Pixels from the top of a line down to where its letters stand. A font from a sheet has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<u32>,
    /// The characters that it has.
    pub glyphs: BTreeMap<char, Glyph>,
    /// By the left character of a pair and then the right: pixels to add to the left one's advance.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kerning: BTreeMap<char, BTreeMap<char, i32>>,
}

/// One character of a font.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Glyph {
    /// Its picture. The offset is from the pen, at the top of the line.
    pub frame: SpriteFrame,
    /// Pixels that the pen then moves to the right.
    pub advance: u32,
    /// How far it reaches to the left of the pen and above the line, as the tail of a `j` does. This is
    /// taken from the frame's offset, which cannot be negative.
    #[serde(skip_serializing_if = "is_zero")]
    pub overhang: [u32; 2],
}

fn is_zero(overhang: &[u32; 2]) -> bool {
    *overhang == [0, 0]
}

/// A glyph in a line of text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlacedGlyph<'a> {
    /// Its `frame` says what to draw.
    pub glyph: &'a Glyph,
    /// Where the top left of that frame's `rect` goes, in pixels from the top left of the line.
    pub corner: [i64; 2],
    /// The width of the line so far, with this glyph.
    pub end: i64,
}

impl Font {
    /// Pixels to add to the advance of `left` where `right` follows it. It is often negative.
    pub fn kerning_between(&self, left: char, right: char) -> i32 {
        self.kerning.get(&left).and_then(|by_right| by_right.get(&right)).copied().unwrap_or(0)
    }

    /// Sets one line from left to right, with kerning. Characters that the font lacks are left out.
    pub fn lay_out(&self, line: impl IntoIterator<Item = char>) -> impl Iterator<Item = PlacedGlyph<'_>> {
        let mut end = 0;
        let mut previous = None;
        line.into_iter().filter_map(move |character| {
            let glyph = self.glyphs.get(&character)?;
            let kerning = previous.map_or(0, |previous| self.kerning_between(previous, character));
            let pen = end + i64::from(kerning);
            let [x, y] =
                [0, 1].map(|axis| i64::from(glyph.frame.offset[axis]) - i64::from(glyph.overhang[axis]));
            end = pen + i64::from(glyph.advance);
            previous = Some(character);
            Some(PlacedGlyph { glyph, corner: [pen + x, y], end })
        })
    }

    /// The pixels that [`Self::lay_out`] takes for a line.
    pub fn width(&self, line: impl IntoIterator<Item = char>) -> i64 {
        self.lay_out(line).last().map_or(0, |placed| placed.end)
    }

    /// Its bytes in a pack.
    pub fn encode(&self) -> Blob {
        to_json(self)
    }
}

impl Pack {
    /// The font with this name.
    pub fn font(&self, name: &str) -> Result<Font, Error> {
        decode_json(self, Kind::Font, name, |_| true)
    }
}
