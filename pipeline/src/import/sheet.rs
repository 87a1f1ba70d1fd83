//! Pictures as sprites and fonts: single ones, animations, numbered frames, grid sheets and drawings.

use image::{RgbaImage, imageops};

use super::error::{Cause, ImportError};
use super::font;
use super::sprite::{Sprites, milliseconds};
use crate::formats::{Drawing, Format, Frame, Frames, MAX_FRAMES, MAX_PIXELS, ReadError};
use crate::imported::Imported;
use crate::manifest::{Rule, SheetGrid};
use crate::trimmed::{Ink, Trimmed};

/// Whether the rule cuts pictures up, instead of taking each as a frame.
fn cuts(rule: &Rule) -> bool {
    rule.grid.is_some() || rule.sheet_font().is_some()
}

pub fn import_picture(format: &Format, bytes: &[u8], rule: &Rule) -> Result<Imported, Cause> {
    if cuts(rule) {
        return import_sheets(vec![still(format, bytes)?], rule);
    }
    let mut sprites = Sprites::new(Imported::default(), rule);
    if let Some(picture) = Trimmed::of_vast_png(bytes, sprites.trimming(false)) {
        let mut frame = sprites.add_picture(picture);
        frame.milliseconds = milliseconds(rule.fps);
        sprites.add_placed("", vec![frame], Vec::new())?;
        return Ok(sprites.finish());
    }
    let picture = format.read_picture(bytes, Frames::All)?;
    sprites.add("", picture.frames, Vec::new())?;
    Ok(Imported { warnings: picture.warnings, ..sprites.finish() })
}

/// Each file gives one frame, or one sheet. Their headers are checked before any is decoded.
pub fn import_sequence(format: &Format, files: &[Vec<u8>], rule: &Rule) -> Result<Imported, ImportError> {
    let in_file = |file: usize| move |error: ReadError| ImportError { file, cause: error.into() };
    let mut pixels = 0;
    for (file, bytes) in files.iter().enumerate() {
        let [width, height] = format.picture_size(bytes).map_err(in_file(file))?;
        pixels += u64::from(width) * u64::from(height);
        if pixels > MAX_PIXELS {
            return Err(ImportError { file, cause: Cause::SequenceTooLarge { limit: MAX_PIXELS } });
        }
    }
    let mut pictures = Vec::new();
    for (file, bytes) in files.iter().enumerate() {
        pictures.push(still(format, bytes).map_err(in_file(file))?);
    }
    Ok(if cuts(rule) { import_sheets(pictures, rule)? } else { import_frames(pictures, rule)? })
}

/// Each slice is a sprite of its own, with the drawing's clips.
pub fn import_drawing(drawing: Drawing, rule: &Rule) -> Result<Imported, Cause> {
    if cuts(rule) {
        return import_sheets(drawing.frames.into_iter().map(|frame| frame.image).collect(), rule);
    }
    let mut sprites = Sprites::new(Imported::default(), rule);
    for slice in &drawing.slices {
        sprites.add(&format!("/{}", slice.name), slice.frames(&drawing.frames), drawing.clips.clone())?;
    }
    sprites.add("", drawing.frames, drawing.clips)?;
    Ok(Imported { warnings: drawing.warnings, ..sprites.finish() })
}

fn still(format: &Format, bytes: &[u8]) -> Result<RgbaImage, ReadError> {
    Ok(format.read_picture(bytes, Frames::Still)?.frames.swap_remove(0).image)
}

fn import_frames(pictures: Vec<RgbaImage>, rule: &Rule) -> Result<Imported, Cause> {
    let mut sprites = Sprites::new(Imported::default(), rule);
    sprites.add("", pictures.into_iter().map(Frame::from), Vec::new())?;
    Ok(sprites.finish())
}

fn import_sheets(sheets: Vec<RgbaImage>, rule: &Rule) -> Result<Imported, Cause> {
    let grid = rule.grid.as_ref().ok_or(Cause::FontWithoutGrid)?;
    let mut cells = Vec::new();
    for sheet in sheets {
        cells.extend(cut(&sheet, grid)?);
    }
    if let Some(settings) = rule.sheet_font() {
        return font::import(cells, settings, rule);
    }
    let last_inked = cells.iter().rposition(|cell| Ink::of(cell).is_some());
    cells.truncate(last_inked.unwrap_or(0) + 1);
    import_frames(cells, rule)
}

/// The cells of a sheet, row by row.
fn cut(sheet: &RgbaImage, grid: &SheetGrid) -> Result<Vec<RgbaImage>, Cause> {
    let SheetGrid { cell, margin, spacing } = *grid;
    let size: [u32; 2] = sheet.dimensions().into();
    let pitch = cell.map(|side| side + spacing);
    // The far margin and the last spacing are each there in some sheets and not in others.
    let count = |axis: usize| {
        let room = (size[axis] + spacing).checked_sub(margin)?;
        let is_even = room >= pitch[axis] && room % pitch[axis] <= margin + spacing;
        is_even.then_some(room / pitch[axis])
    };
    let (columns, rows) = count(0).zip(count(1)).ok_or(Cause::UnevenGrid { sheet: size, cell })?;
    if columns * rows > MAX_FRAMES {
        return Err(Cause::TooManyCells { cells: columns * rows, limit: MAX_FRAMES });
    }
    let mut cells = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let left = margin + column * pitch[0];
            let top = margin + row * pitch[1];
            cells.push(imageops::crop_imm(sheet, left, top, cell[0], cell[1]).to_image());
        }
    }
    Ok(cells)
}
