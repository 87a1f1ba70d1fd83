//! Goxel's `.gox`.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage};

use super::{COLORS, Place, cells, counted, figure, words};

pub type Entries<'a> = &'a [(&'a str, Vec<u8>)];

pub fn chunk(id: &str, content: &[u8]) -> Vec<u8> {
    [id.into(), counted(content), vec![0; 4]].concat()
}

pub fn dictionary(entries: Entries) -> Vec<u8> {
    entries.iter().flat_map(|(key, value)| [counted(key), counted(value)].concat()).collect()
}

pub fn block(color: impl Fn(Place) -> [u8; 4]) -> Vec<u8> {
    let picture = RgbaImage::from_raw(64, 64, cells([16; 3], [0, 1, 2]).flat_map(color).collect()).unwrap();
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    chunk("BL16", png.get_ref())
}

pub fn figure_block() -> Vec<u8> {
    block(|cell| figure(cell).map(|color| COLORS[color]).map_or([0; 4], |[r, g, b]| [r, g, b, 255]))
}

/// With the index and the position of each block.
pub fn layer(blocks: &[(u32, [i32; 3])], entries: Entries) -> Vec<u8> {
    let mut content = words(&[blocks.len() as u32]);
    for &(index, position) in blocks {
        let [x, y, z] = position.map(i32::cast_unsigned);
        content.extend(words(&[index, x, y, z, 0]));
    }
    chunk("LAYR", &[content, dictionary(entries)].concat())
}

pub fn file(version: u32, blocks: &[Vec<u8>], chunks: &[Vec<u8>]) -> Vec<u8> {
    [b"GOX ".into(), words(&[version]), blocks.concat(), chunks.concat()].concat()
}
