//! PNG files.

use voxcade_pack::{Error, Pack};

use crate::GENERATED_MARK;

/// As many as a pack's largest entry holds.
const MAX_PIXELS: usize = 1 << 28;

/// The sprite `name` as one picture: its frames at their untrimmed size, row by row in a square grid.
pub fn export_sprite(pack: &Pack, name: &str) -> Result<Vec<u8>, Error> {
    let frames = pack.sprite(name)?.frames;
    let cell = [0, 1].map(|axis| {
        let reach = frames
            .iter()
            .map(|frame| frame.size[axis].max(frame.offset[axis].saturating_add(frame.rect[2 + axis])));
        reach.fold(1, u32::max) as usize
    });
    let columns = (frames.len() - 1).isqrt() + 1;
    let (width, height) = (cell[0] * columns, cell[1] * frames.len().div_ceil(columns));
    if width.saturating_mul(height) > MAX_PIXELS {
        return Err(Error::TooLarge(voxcade_pack::Kind::Sprite, name.to_owned()));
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

/// Encodes sRGB pixels, marked so that a build never takes the file for a source.
pub fn encode_png([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.add_text_chunk("Software".to_owned(), GENERATED_MARK.to_owned());
    written
        .and_then(|()| encoder.write_header()?.write_image_data(pixels.as_flattened()))
        .expect("the pixels fill the picture");
    bytes
}
