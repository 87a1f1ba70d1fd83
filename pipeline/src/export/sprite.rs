//! One sprite or font of a pack, without the rest of the atlas.

use std::collections::HashMap;
use std::path::Path;

use voxcade_pack::{Blob, Error, Kind, Pack, PackWriter, Page, SpriteFrame};

use super::atlas::{Sheets, export_atlas};
use crate::atlas::{Atlas, Framed, Member};
use crate::formats::{ExportError, encode_png};
use crate::manifest::PackSettings;

/// As many as a pack's largest entry holds.
const MAX_PIXELS: usize = 1 << 28;

fn too_large(name: &str) -> ExportError {
    ExportError::SpriteTooLarge { name: name.to_owned(), limit: MAX_PIXELS }
}

/// The sprite `name` as one PNG: its frames at their untrimmed size, row by row in a square grid.
pub fn export_sprite(pack: &Pack, name: &str) -> Result<Vec<u8>, ExportError> {
    export_frames(pack, name, &pack.sprite(name)?.frames)
}

/// The same for some of its frames, which have to be at least one.
pub fn export_frames(pack: &Pack, name: &str, frames: &[SpriteFrame]) -> Result<Vec<u8>, ExportError> {
    let reach = |frame: &SpriteFrame, axis: usize| {
        frame.size[axis].max(frame.offset[axis].saturating_add(frame.rect[2 + axis]))
    };
    let cell = [0, 1].map(|axis| frames.iter().map(|frame| reach(frame, axis)).fold(1, u32::max) as usize);
    let columns = (frames.len() - 1).isqrt() + 1;
    let width = cell[0] * columns;
    let height = cell[1] * frames.len().div_ceil(columns);
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(too_large(name));
    }
    let mut pixels = vec![[0; 4]; width * height];
    for (index, frame) in frames.iter().enumerate() {
        let left = index % columns * cell[0] + frame.offset[0] as usize;
        let top = index / columns * cell[1] + frame.offset[1] as usize;
        for (y, row) in (top..).zip(pack.pixels(frame)?) {
            pixels[y * width + left..][..row.len()].copy_from_slice(row);
        }
    }
    Ok(encode_png([width as u32, height as u32], &pixels))
}

/// What [`export_atlas`] gives for a pack of nothing but the sprite `name`, or else the font.
pub fn export_sheet(pack: &Pack, name: &str, out: &Path) -> Result<Sheets, ExportError> {
    let (kind, mut framed) = match pack.sprite(name) {
        Err(Error::Missing(..)) => (Kind::Font, Framed::Font(pack.font(name)?)),
        sprite => (Kind::Sprite, Framed::Sprite(sprite?)),
    };
    let pictures = take_pictures(pack, name, &mut framed)?;
    let member = Member { kind, name, entry: &framed.encode(), pictures: pictures.iter().collect() };
    // With the default settings, only its size can be at fault.
    let mut atlas = Atlas::new(&[member], &PackSettings::default()).map_err(|_| too_large(name))?;
    let mut writer = PackWriter::default();
    writer.add(kind, name, atlas.entries.remove(0));
    for (number, page) in atlas.pages.into_iter().enumerate() {
        writer.add(Kind::Page, &number.to_string(), page);
    }
    export_atlas(&Pack::from_vec(writer.finish()?)?, out)
}

/// Copies each frame's picture to a page of its own, and points the frame there.
fn take_pictures(pack: &Pack, name: &str, framed: &mut Framed) -> Result<Vec<Blob>, ExportError> {
    let mut pictures = Vec::new();
    let mut known = HashMap::new();
    let mut pixel_count = 0;
    for frame in framed.frames() {
        let key = (frame.page, frame.rect);
        if !known.contains_key(&key) {
            let pixels: Vec<[u8; 4]> = pack.pixels(frame)?.flatten().copied().collect();
            if pixels.is_empty() {
                return Err(Error::Damaged(format!("a frame of `{name}` has no pixels")).into());
            }
            pixel_count += pixels.len();
            if pixel_count > MAX_PIXELS {
                return Err(too_large(name));
            }
            pictures.push(Page::new([frame.rect[2], frame.rect[3]], &pixels).encode());
        }
        let next = known.len() as u32;
        frame.page = *known.entry(key).or_insert(next);
    }
    Ok(pictures)
}
