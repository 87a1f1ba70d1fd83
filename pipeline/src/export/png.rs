//! PNG files.

use crate::GENERATED_MARK;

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
