//! Pictures that become voxels.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use image::{Rgba, RgbaImage};
use voxcade_voxel::MAX_SIDE;

use super::disk::read;
use super::error::FileError;
use crate::editor::{Editor, Refusal};

/// A pixel with less alpha than this makes no voxel.
const MIN_ALPHA: u8 = 128;

/// How a picture becomes voxels. It lies on the ground, with its top towards +Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// One voxel a pixel.
    Flat,
    /// Each pixel is a column, and white is this high.
    HeightMap(u32),
    /// The picture is a strip of this many layers, the lowest first.
    Slices(u32),
}

/// Where a picture's colours come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// The nearest of the palette, which stays as it is.
    FromPalette,
    /// Its own, which take the place of swatches that no voxel uses.
    Own,
}

/// Reads a PNG or a JPEG.
pub fn load(path: &Path) -> Result<RgbaImage, FileError> {
    pipeline::decode_image(&read(path)?).map_err(|cause| FileError::content(path, cause))
}

/// The width and height of one layer in the picture.
fn layer_size(picture: &RgbaImage, reading: Reading) -> Result<[u32; 2], Refusal> {
    let (mut width, mut height) = picture.dimensions();
    if let Reading::Slices(slices) = reading {
        let length = if width >= height { &mut width } else { &mut height };
        if slices == 0 || slices as usize > MAX_SIDE || !length.is_multiple_of(slices) {
            return Err(Refusal::UnevenSlices { length: *length, slices });
        }
        *length /= slices;
    }
    if width.max(height) as usize > MAX_SIDE {
        return Err(Refusal::PictureTooLarge { width, height });
    }
    Ok([width, height])
}

fn solid_color(&Rgba([r, g, b, alpha]): &Rgba<u8>) -> Option<[u8; 3]> {
    (alpha >= MIN_ALPHA).then_some([r, g, b])
}

/// The palette entry of each colour in the picture. The commonest are the first to get entries of their own.
fn palette_entries(
    editor: &mut Editor,
    picture: &RgbaImage,
    colors: Colors,
) -> Result<BTreeMap<[u8; 3], u8>, Refusal> {
    let mut counts = BTreeMap::<[u8; 3], usize>::new();
    for rgb in picture.pixels().filter_map(solid_color) {
        *counts.entry(rgb).or_default() += 1;
    }
    let mut wanted: Vec<_> = counts.keys().copied().collect();
    wanted.sort_by_key(|rgb| Reverse(counts[rgb]));
    let entries = match colors {
        Colors::FromPalette => editor.nearest_colors(&wanted),
        Colors::Own => editor.find_colors(&wanted)?,
    };
    Ok(wanted.into_iter().zip(entries).collect())
}

/// The height of a pixel's column, where white is `top` high and black is one cell.
fn column_height(rgb: [u8; 3], top: u32) -> u32 {
    let [r, g, b] = rgb.map(u32::from);
    let brightness = (77 * r + 150 * g + 29 * b) / 256;
    (brightness * top.min(MAX_SIDE as u32)).div_ceil(255).max(1)
}

/// Adds a picture as a new part.
pub fn import(
    editor: &mut Editor,
    name: &str,
    picture: &RgbaImage,
    reading: Reading,
    colors: Colors,
) -> Result<(), Refusal> {
    let [width, height] = layer_size(picture, reading)?;
    let entries = palette_entries(editor, picture, colors)?;
    let mut voxels = Vec::new();
    for (column, row, pixel) in picture.enumerate_pixels() {
        let Some(rgb) = solid_color(pixel) else { continue };
        let layers = match reading {
            Reading::Flat => 0..1,
            Reading::HeightMap(top) => 0..column_height(rgb, top),
            Reading::Slices(_) => {
                let slice = column / width + row / height;
                slice..slice + 1
            }
        };
        let x = (column % width) as i32 - (width / 2) as i32;
        let y = (height - 1 - row % height) as i32 - (height / 2) as i32;
        voxels.extend(layers.map(|z| ([x, y, z as i32], entries[&rgb])));
    }
    if voxels.is_empty() {
        return Err(Refusal::PictureIsClear);
    }
    editor.add_part(name)?;
    editor.with_all_frames(true, |editor| editor.write(&voxels, |_, color| color))?;
    editor.crop()
}
