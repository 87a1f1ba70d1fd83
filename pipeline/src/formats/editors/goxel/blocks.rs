//! Blocks of 16³ cells, each stored as a PNG that lists them with X changing fastest.

use foldhash::HashMap;
use voxcade_voxel::{Bounds, Cell};

use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::{Frames, encode_png, png};

pub const BLOCK_SIDE: i32 = 16;
pub const BLOCK_CELLS: usize = 16 * 16 * 16;
const PICTURE_SIZE: [u32; 2] = [64; 2];
/// They take 16 KiB each.
const MOST_KEPT: usize = 256;

pub type Color = [u8; 4];
pub const CLEAR: Color = [0; 4];

pub fn block_at(corner: Cell) -> Bounds {
    Bounds { min: corner, max: corner.map(|value| value + BLOCK_SIDE - 1) }
}

pub fn index_in_block([x, y, z]: Cell) -> usize {
    (x + BLOCK_SIDE * (y + BLOCK_SIDE * z)) as usize
}

pub fn encode(block: &[Color]) -> Vec<u8> {
    encode_png(PICTURE_SIZE, block)
}

/// The blocks of a file, of which the latest are kept decoded.
pub struct Blocks<'a> {
    pictures: &'a [&'a [u8]],
    kept: HashMap<usize, Vec<u8>>,
    decoded_bytes: u64,
}

impl<'a> Blocks<'a> {
    pub fn new(pictures: &'a [&'a [u8]]) -> Self {
        Self { pictures, kept: HashMap::default(), decoded_bytes: 0 }
    }

    pub fn get(&mut self, index: usize) -> Result<&[Color]> {
        if !self.kept.contains_key(&index) {
            if self.kept.len() == MOST_KEPT {
                self.kept.clear();
            }
            let bytes =
                self.pictures.get(index).ok_or(ModelFault::Damaged("a layer uses a block that it lacks"))?;
            let pixels = decode(bytes).ok_or(ModelFault::Damaged("a block is not a PNG of 64×64 pixels"))?;
            self.decoded_bytes += pixels.len().max(bytes.len()) as u64;
            self.kept.insert(index, pixels);
        }
        Ok(self.kept[&index].as_chunks().0)
    }

    /// Since this was last called.
    pub fn take_decoded_bytes(&mut self) -> u64 {
        std::mem::take(&mut self.decoded_bytes)
    }
}

fn decode(bytes: &[u8]) -> Option<Vec<u8>> {
    if png::size(bytes).ok()? != PICTURE_SIZE {
        return None;
    }
    Some(png::read(bytes, Frames::Still).ok()?.frames.pop()?.image.into_raw())
}
