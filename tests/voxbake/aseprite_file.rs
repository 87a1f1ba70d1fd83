//! Writes small Aseprite files: RGBA, with cels that are not compressed.

use image::RgbaImage;

pub const VISIBLE: u16 = 1;
pub const REFERENCE: u16 = 64;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// Bytes after their length and a number that says what they are, as files, frames and chunks all start.
pub fn sized(kind: u16, body: &[Vec<u8>]) -> Vec<u8> {
    let body = body.concat();
    [longs(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

pub fn layer(flags: u16) -> Vec<u8> {
    sized(0x2004, &[words(&[flags, 0, 0, 0, 0, 0]), vec![255, 0, 0, 0], string("layer")])
}

pub fn cel(layer: u16, [x, y]: [u16; 2], picture: &RgbaImage) -> Vec<u8> {
    let size = words(&[picture.width() as u16, picture.height() as u16]);
    sized(0x2005, &[words(&[layer, x, y]), vec![255], vec![0; 9], size, picture.to_vec()])
}

/// Each tag is a name, its first and last frames, a direction and how often it plays.
pub fn tags(tags: &[(&str, [u16; 2], u8, u16)]) -> Vec<u8> {
    let tag = |&(name, frames, direction, repeat): &(&str, [u16; 2], u8, u16)| {
        [words(&frames), vec![direction], words(&[repeat]), vec![0; 10], string(name)].concat()
    };
    sized(0x2018, &[words(&[tags.len() as u16]), vec![0; 8], tags.iter().flat_map(tag).collect()])
}

/// A slice with a nine-slice middle and a pivot, both from its own corner.
pub fn slice(name: &str, rect: [u32; 4], middle: [u32; 4], pivot: [u32; 2]) -> Vec<u8> {
    sized(
        0x2022,
        &[longs(&[1, 3, 0]), string(name), longs(&[0]), longs(&rect), longs(&middle), longs(&pivot)],
    )
}

/// Each frame is its milliseconds and its chunks.
pub fn file([width, height]: [u16; 2], frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = [words(&[frames.len() as u16, width, height, 32]), longs(&[1])].concat();
    header.resize(122, 0);
    let frame = |(milliseconds, chunks): &(u16, Vec<Vec<u8>>)| {
        sized(0xF1FA, &[words(&[chunks.len() as u16, *milliseconds, 0]), longs(&[0]), chunks.concat()])
    };
    sized(0xA5E0, &[header, frames.iter().flat_map(frame).collect()])
}
