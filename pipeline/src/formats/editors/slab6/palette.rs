//! The VGA palette at the end of a file.

use voxcade_voxel::Swatch;

pub const PALETTE_BYTES: usize = 256 * 3;
const VGA_WHITE: u8 = 63;

/// Its channels have six bits. One with a greater value was written with eight.
pub fn swatches(palette: &[u8; PALETTE_BYTES]) -> Vec<Swatch> {
    let has_eight_bits = palette.iter().any(|&channel| channel > VGA_WHITE);
    let white = u16::from(if has_eight_bits { u8::MAX } else { VGA_WHITE });
    let widen = |channel: u8| ((u16::from(channel) * 255 + white / 2) / white) as u8;
    palette.as_chunks::<3>().0.iter().map(|color| Swatch::matt(color.map(widen))).collect()
}
