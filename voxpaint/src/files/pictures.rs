//! Pictures that become voxels.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use image::{Rgba, RgbaImage, imageops};
use voxcade_voxel::MAX_SIDE;

use super::disk::read;
use super::error::FileError;
use crate::editor::{Editor, Refusal};

/// A pixel with less alpha than this makes no voxel.
const MIN_ALPHA: u8 = 128;

/// How a picture's pixels become voxels.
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

/// How a picture becomes a part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Import {
    pub reading: Reading,
    pub colors: Colors,
    /// The cells along the longer side of a layer. None is one for each pixel.
    pub side: Option<u32>,
    /// Whether it stands and is seen from the front. If not, it lies with its top towards +Y.
    pub is_upright: bool,
}

impl Import {
    pub fn new(reading: Reading, colors: Colors) -> Self {
        Self { reading, colors, side: None, is_upright: false }
    }
}

/// Reads a PNG or a JPEG.
pub fn load(path: &Path) -> Result<RgbaImage, FileError> {
    pipeline::decode_image(&read(path)?).map_err(|cause| FileError::content(path, cause))
}

/// The width and height of one layer in the picture.
pub fn layer_size(picture: &RgbaImage, reading: Reading) -> Result<[u32; 2], Refusal> {
    let (mut width, mut height) = picture.dimensions();
    if let Reading::Slices(slices) = reading {
        let length = if width >= height { &mut width } else { &mut height };
        if slices == 0 || slices as usize > MAX_SIDE || !length.is_multiple_of(slices) {
            return Err(Refusal::UnevenSlices { length: *length, slices });
        }
        *length /= slices;
    }
    Ok([width, height])
}

/// The picture with layers of the size that is asked for. No colours are blended, so pixel art stays crisp
/// and takes no more of the palette.
fn scaled(picture: &RgbaImage, import: Import) -> Result<RgbaImage, Refusal> {
    let [width, height] = layer_size(picture, import.reading)?;
    let longer = width.max(height);
    let side = import.side.unwrap_or(longer);
    let scale =
        |length: u32| ((f64::from(length) * f64::from(side) / f64::from(longer)).round() as u32).max(1);
    if side as usize > MAX_SIDE {
        return Err(Refusal::PictureTooLarge { width: scale(width), height: scale(height) });
    }
    let columns = picture.width() / width;
    let rows = picture.height() / height;
    Ok(imageops::resize(picture, columns * scale(width), rows * scale(height), imageops::FilterType::Nearest))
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
pub fn import(editor: &mut Editor, name: &str, picture: &RgbaImage, import: Import) -> Result<(), Refusal> {
    let Import { reading, colors, is_upright, .. } = import;
    let [old_width, old_height] = layer_size(picture, reading)?;
    let layers_across = picture.width() / old_width;
    let layers_down = picture.height() / old_height;
    let picture = &scaled(picture, import)?;
    let width = picture.width() / layers_across;
    let height = picture.height() / layers_down;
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
        let up = (height - 1 - row % height) as i32;
        let cell =
            |layer: i32| if is_upright { [-1 - x, layer, up] } else { [x, up - (height / 2) as i32, layer] };
        voxels.extend(layers.map(|layer| (cell(layer as i32), entries[&rgb])));
    }
    if voxels.is_empty() {
        return Err(Refusal::PictureIsClear);
    }
    editor.add_part(name)?;
    editor.with_all_frames(true, |editor| editor.write(&voxels, |_, color| color))?;
    editor.crop()
}
