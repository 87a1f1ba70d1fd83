//! Palettes as pictures, with a pixel or a patch for each colour.

use std::collections::HashSet;

use image::RgbaImage;

pub fn read(picture: &RgbaImage) -> Vec<[u8; 3]> {
    let patch = patch_size(picture);
    let corners = picture.enumerate_pixels().filter(|(x, y, _)| x % patch == 0 && y % patch == 0);
    let opaque = corners.filter(|(.., pixel)| pixel[3] > 0);
    let mut colors: Vec<_> = opaque.map(|(.., pixel)| [pixel[0], pixel[1], pixel[2]]).collect();
    // Where each pixel or patch is one entry, repeats keep the entries in their places.
    if colors.len() > 256 || has_only_patches(&colors) {
        let mut seen = HashSet::new();
        colors.retain(|&color| seen.insert(color));
    }
    colors
}

/// The side of the largest squares of one colour each that the picture is made of.
fn patch_size(picture: &RgbaImage) -> u32 {
    let (width, height) = picture.dimensions();
    let is_made_of = |side: u32| {
        width % side == 0
            && height % side == 0
            && picture
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel == picture.get_pixel(x - x % side, y - y % side))
    };
    (2..=width.min(height)).rev().find(|&side| is_made_of(side)).unwrap_or(1)
}

/// Whether no colour comes just once, as it would among the entries of a palette.
fn has_only_patches(colors: &[[u8; 3]]) -> bool {
    colors.iter().all(|color| colors.iter().filter(|other| *other == color).count() > 1)
}

/// As MagicaVoxel has it: a row of 256 pixels, with the unused entry 0 last.
pub fn write(colors: &[[u8; 4]; 256]) -> Vec<u8> {
    let mut pixels = colors.map(|[r, g, b, _]| [r, g, b, 255]);
    pixels.rotate_left(1);
    pipeline::export::encode_png([256, 1], &pixels)
}
