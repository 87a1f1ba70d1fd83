//! What the `font` key of a rule means for a file.

use std::ops::RangeInclusive;

use super::declarations::{FontSettings, Rule};

impl Rule {
    /// Whether a TrueType or an OpenType file with this rule is read.
    pub fn has_font_sizes(&self) -> bool {
        self.font.as_ref().is_some_and(|font| font.size.is_some() || !font.sizes.is_empty())
    }

    /// What makes a picture a font. Sizes without a grid are meant for the font file beside it.
    pub fn sheet_font(&self) -> Option<&FontSettings> {
        self.font.as_ref().filter(|_| self.grid.is_some() || !self.has_font_sizes())
    }
}

/// The characters of `U+0400-04FF` or `U+20AC`, as CSS writes them.
pub fn character_range(text: &str) -> Option<RangeInclusive<char>> {
    let text = text.trim().to_ascii_uppercase();
    let numbers = text.strip_prefix("U+")?;
    let (first, last) = numbers.split_once('-').unwrap_or((numbers, numbers));
    let character = |hex: &str| char::from_u32(u32::from_str_radix(hex.trim_start_matches("U+"), 16).ok()?);
    Some(character(first)?..=character(last)?).filter(|range| !range.is_empty())
}
