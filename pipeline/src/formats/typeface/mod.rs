//! TrueType and OpenType fonts. Skrifa gives their outlines, and HarfRust their kerning.

mod kerning;
mod lettering;
mod raster;

pub use kerning::KerningPair;
pub use raster::{GlyphPicture, Rasterizer};
use skrifa::{Font, GlyphId};

use super::error::ReadError;
use super::guard::guarded;

/// What is wrong with a font file.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FontFault {
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("it is a web font (WOFF); use the font's .ttf or .otf file")]
    Woff,
    #[error("it has no outlines, as a font of bitmaps or colour emoji has none")]
    NoOutlines,
    #[error("its glyph for U+{:04X} is damaged", u32::from(*.0))]
    Glyph(char),
    #[error("the font has no {0:?}")]
    Lacks(char),
}

/// A font's outlines, at no size yet.
pub struct Typeface(Font);

pub fn recognizes(bytes: &[u8]) -> bool {
    matches!(bytes.first_chunk(), Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf"))
}

/// Reads a font. Of a collection, it takes the first.
pub fn read(bytes: &[u8]) -> Result<Typeface, ReadError> {
    if bytes.is_empty() {
        return Err(ReadError::Empty);
    }
    if bytes.starts_with(b"wOF") {
        return Err(FontFault::Woff.into());
    }
    if !recognizes(bytes) {
        return Err(ReadError::Foreign("a TrueType or an OpenType".to_owned(), "font"));
    }
    let open = || {
        let font = Font::new(bytes.to_vec(), 0).ok_or(FontFault::Damaged)?;
        let is_whole = font.metrics().h_line().is_some() && font.charmap().has_unicode();
        if is_whole { Ok(Typeface(font)) } else { Err(FontFault::Damaged) }
    };
    Ok(guarded(FontFault::Damaged, open)?)
}

impl Typeface {
    /// Only a variable font has more than one weight.
    pub fn has_weights(&self) -> bool {
        self.0.axes().get_by_tag(skrifa::Tag::new(b"wght")).is_some()
    }

    /// The nearest weight that it has, where 400 is regular and 700 bold.
    pub fn at_weight(&self, weight: f32) -> Self {
        Self(self.0.instance_builder().variations([("wght", weight)]).build())
    }

    /// Whether it has a glyph for a character.
    pub fn has(&self, character: char) -> bool {
        self.glyph(character).is_some()
    }

    fn glyph(&self, character: char) -> Option<GlyphId> {
        self.0.charmap().map_unicode(character).filter(|&glyph| glyph != GlyphId::NOTDEF)
    }
}
