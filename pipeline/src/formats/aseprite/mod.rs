//! Aseprite files, as `docs/ase-file-specs.md` in Aseprite's repository describes them. Where that is
//! silent, a frame is what Aseprite's renderer draws.

mod blend;
mod composite;
mod document;
mod fields;
mod palette;
mod parse;
mod slices;
mod tags;

use super::decoded::{Drawing, Frame};
use super::error::ReadError;

/// Whether a file is Aseprite's.
pub fn recognizes(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&parse::FILE_MAGIC.to_le_bytes())
}

pub fn read(bytes: &[u8]) -> Result<Drawing, ReadError> {
    let document = parse::parse(bytes)?;
    let mut warnings = Vec::new();
    // These check their limits, so they come before any pixel.
    let clips = tags::clips(&document, &mut warnings)?;
    let slices = slices::slices(&document)?;
    let mut frames = Vec::new();
    let mut palette = palette::Palette::new(document.palette_size);
    for frame in &document.frames {
        for change in &frame.palette_changes {
            palette.apply(change);
        }
        let image = composite::flatten(&document, frame, &palette)?;
        frames.push(Frame { milliseconds: Some(frame.milliseconds.into()), ..image.into() });
    }
    Ok(Drawing { frames, clips, slices, warnings })
}

/// The palette at the first frame.
pub fn read_palette(bytes: &[u8]) -> Result<Vec<[u8; 4]>, ReadError> {
    let document = parse::parse(bytes)?;
    let mut palette = palette::Palette::new(document.palette_size);
    for change in document.frames.iter().take(1).flat_map(|frame| &frame.palette_changes) {
        palette.apply(change);
    }
    Ok(palette.0)
}
