//! Pictures that become voxels.

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbaImage;
use voxcade_voxel::{Cell, MAX_SIDE};

use super::{about, read};
use crate::{Editor, Refusal};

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
pub fn load(path: &Path) -> Result<RgbaImage, String> {
    pipeline::decode_image(&read(path)?).map_err(|cause| about(path, cause))
}

/// Adds a picture as a new part.
pub fn import(
    editor: &mut Editor,
    name: &str,
    picture: &RgbaImage,
    reading: Reading,
    colors: Colors,
) -> Result<(), Refusal> {
    let (mut width, mut depth) = picture.dimensions();
    let is_across = width >= depth;
    if let Reading::Slices(count) = reading {
        let strip = if is_across { &mut width } else { &mut depth };
        if count == 0 || count as usize > MAX_SIDE || !strip.is_multiple_of(count) {
            return Err(format!("A strip of {strip} pixels does not divide into {count} slices."));
        }
        *strip /= count;
    }
    if width.max(depth) as usize > MAX_SIDE {
        return Err(format!(
            "The picture is {width}×{depth}, and a part is at most {MAX_SIDE} cells a side."
        ));
    }
    let solid = || {
        picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel[3] >= 128)
            .map(|(x, y, pixel)| (x, y, [pixel[0], pixel[1], pixel[2]]))
    };
    let mut counts = BTreeMap::<[u8; 3], usize>::new();
    solid().for_each(|(.., rgb)| *counts.entry(rgb).or_default() += 1);
    let mut wanted: Vec<_> = counts.keys().copied().collect();
    wanted.sort_by_key(|rgb| std::cmp::Reverse(counts[rgb]));
    let entries = match colors {
        Colors::FromPalette => editor.nearest_colors(&wanted),
        Colors::Own => editor.find_colors(&wanted),
    };
    let colors: BTreeMap<_, _> = wanted.into_iter().zip(entries).collect();
    let mut voxels: Vec<(Cell, u8)> = Vec::new();
    for (x, y, rgb @ [r, g, b]) in solid() {
        let layers = match reading {
            Reading::Flat => 0..1,
            Reading::HeightMap(top) => {
                0..((77 * u32::from(r) + 150 * u32::from(g) + 29 * u32::from(b)) / 256
                    * top.min(MAX_SIDE as u32))
                .div_ceil(255)
                .max(1)
            }
            Reading::Slices(_) => x / width + y / depth..x / width + y / depth + 1,
        };
        let [x, y] =
            [(x % width) as i32 - (width / 2) as i32, (depth - 1 - y % depth) as i32 - (depth / 2) as i32];
        voxels.extend(layers.map(|z| ([x, y, z as i32], colors[&rgb])));
    }
    voxels.first().ok_or("The picture is wholly clear.")?;
    editor.add_part(name)?;
    let all_frames = std::mem::replace(&mut editor.all_frames, true);
    let written = editor.write(&voxels, |_, color| color);
    editor.all_frames = all_frames;
    written.and_then(|()| editor.crop())
}
