//! A sprite sheet of a model: a row for each clip and direction, and JSON that tells where each frame is.

use std::path::Path;

use image::{RgbaImage, imageops};
use voxcade_pack::{Kind, Pack, PackWriter, Page, Sprite, SpriteFrame};

use super::atlas::export_atlas;
use crate::formats::{BakedModel, ExportError, Files};
use crate::picture::Film;
use crate::takes::Playback;

/// The longest side of a sheet, which is that of the largest texture on most adapters.
const MAX_SIDE: u32 = 16_384;

/// The picture is `out`, and the JSON goes beside it. Both are those of an atlas with one sprite.
pub fn write(source: &BakedModel, directions: u32, out: &Path) -> Result<Files, ExportError> {
    let size = source.view.size;
    let takes = source.playback.takes(source.model, Playback::FPS)?;
    let lengths = || takes.iter().map(|take| take.moments.len() as u32);
    // A strip that is too long for a row goes on in the next.
    let columns = lengths().fold(1, u32::max).min(MAX_SIDE / size);
    let rows = lengths().map(|length| length.div_ceil(columns) * directions).sum::<u32>();
    if rows > MAX_SIDE / size {
        return Err(ExportError::SheetTooHigh { rows, size, limit: MAX_SIDE });
    }
    let film = Film::shoot(source.pack, source.model, &takes, &source.view, directions)?;
    let mut sheet = RgbaImage::new(columns * size, rows * size);
    let mut sprite = Sprite::default();
    sprite.pivot = film.pivot;
    let mut cell = 0;
    for strip in film.strips {
        sprite.clips.push(strip.clip(sprite.frames.len() as u32));
        for (picture, milliseconds) in strip.pictures {
            let mut frame = SpriteFrame::default();
            frame.rect = [cell % columns * size, cell / columns * size, size, size];
            frame.size = [size; 2];
            frame.milliseconds = milliseconds;
            imageops::replace(&mut sheet, &picture, frame.rect[0].into(), frame.rect[1].into());
            sprite.frames.push(frame);
            cell += 1;
        }
        cell = cell.next_multiple_of(columns);
    }
    let mut writer = PackWriter::default();
    writer.add(Kind::Sprite, &out.file_stem().unwrap_or_default().to_string_lossy(), sprite.encode());
    writer.add(Kind::Page, "0", Page::new(sheet.dimensions().into(), sheet.as_chunks().0).encode());
    drop(sheet);
    Ok(export_atlas(&Pack::from_vec(writer.finish()?)?, out)?.files)
}
