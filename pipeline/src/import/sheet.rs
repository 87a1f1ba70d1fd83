//! PNG and JPEG files: single pictures, grid sheets and numbered frames.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage, imageops};

use super::sprite::{Draft, MAX_SIDE, add_sprite};
use super::{Imported, font, guarded};
use crate::manifest::{Rule, SheetGrid};

/// In a picture, or in all those of a sequence.
const MAX_PIXELS: u64 = 1 << 27;

/// Reads no more than the header.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let format = image::guess_format(bytes).ok().filter(image::ImageFormat::reading_enabled);
    let format =
        format.ok_or(if bytes.is_empty() { "the file is empty" } else { "not a PNG or a JPEG picture" })?;
    guarded("picture", || {
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        reader.limits(Limits::default());
        let decoder = reader.into_decoder().map_err(|error| error.to_string())?;
        let (width, height) = decoder.dimensions();
        if width.max(height) > MAX_SIDE {
            Err(format!("it is {width}×{height}, past the limit of {MAX_SIDE} a side"))
        } else if pixels(&decoder) > MAX_PIXELS {
            Err(format!("it is {width}×{height}, past the limit of {MAX_PIXELS} pixels"))
        } else {
            Ok(decoder)
        }
    })
}

fn pixels(decoder: &impl ImageDecoder) -> u64 {
    u64::from(decoder.dimensions().0) * u64::from(decoder.dimensions().1)
}

/// Decodes a PNG or a JPEG, whatever its file is called, and turns it upright.
pub fn decode_image(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut decoder = open(bytes)?;
    guarded("picture", || {
        let orientation = decoder.orientation().map_err(|error| error.to_string())?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(|error| error.to_string())?;
        picture.apply_orientation(orientation);
        Ok(picture.into_rgba8())
    })
}

/// Decodes the frames of a sequence, once it is known that they fit. An error says which is at fault.
pub fn decode_all(files: &[Vec<u8>]) -> Result<Vec<RgbaImage>, (usize, String)> {
    let (numbered, mut total) = (files.iter().enumerate(), 0);
    for (index, bytes) in numbered.clone().filter(|_| files.len() > 1) {
        total += pixels(&open(bytes).map_err(|cause| (index, cause))?);
        if total > MAX_PIXELS {
            return Err((
                index,
                format!("with this frame, its sequence is past the limit of {MAX_PIXELS} pixels"),
            ));
        }
    }
    numbered.map(|(index, bytes)| decode_image(bytes).map_err(|cause| (index, cause))).collect()
}

pub fn import(mut pictures: Vec<RgbaImage>, rule: &Rule) -> Result<Imported, String> {
    if let Some(grid) = &rule.grid {
        pictures = pictures.iter().map(|sheet| cells(sheet, grid)).collect::<Result<Vec<_>, _>>()?.concat();
    }
    match &rule.font {
        Some(_) if rule.grid.is_none() => {
            Err("a font needs a `grid` in its rule, to say where its glyphs are".to_owned())
        }
        Some(settings) => font::import(&pictures, settings, rule),
        None => {
            while pictures.len() > 1
                && rule.grid.is_some()
                && pictures.last().is_some_and(|cell| cell.pixels().all(|pixel| pixel[3] == 0))
            {
                pictures.pop();
            }
            let mut imported = Imported::default();
            add_sprite(&mut imported, "", Draft::new(pictures, rule.fps), rule)?;
            Ok(imported)
        }
    }
}

fn cells(
    sheet: &RgbaImage,
    &SheetGrid { cell, margin, spacing }: &SheetGrid,
) -> Result<Vec<RgbaImage>, String> {
    let (width, height) = sheet.dimensions();
    // The far margin and the last spacing are each there in some sheets and not in others.
    let count = |side: u32, cell: u32| {
        let room = (side + spacing).checked_sub(margin)?;
        (room >= cell + spacing && room % (cell + spacing) <= margin + spacing)
            .then(|| room / (cell + spacing))
    };
    let (columns, rows) = count(width, cell[0]).zip(count(height, cell[1])).ok_or_else(|| {
        format!(
            "the sheet is {width}×{height}, which the grid's cells of {}×{} do not fill evenly",
            cell[0], cell[1]
        )
    })?;
    if columns * rows > 65_536 {
        return Err(format!("the grid makes {} frames, past the limit of 65536", columns * rows));
    }
    let corner = |index: u32, axis: usize| margin + index * (cell[axis] + spacing);
    let cut = |index| {
        imageops::crop_imm(sheet, corner(index % columns, 0), corner(index / columns, 1), cell[0], cell[1])
            .to_image()
    };
    Ok((0..columns * rows).map(cut).collect())
}
