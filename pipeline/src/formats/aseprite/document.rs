//! An Aseprite file as it is stored. Pixels stay compressed until they are drawn.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::Read;
use std::rc::Rc;

use flate2::read::ZlibDecoder;

use super::blend::BlendMode;
use super::palette::PaletteChange;
use crate::formats::error::AsepriteFault;

/// The most pixels in all the frames of a file, in all its layers, and in all its slices.
pub const MAX_PIXELS: u64 = 1 << 28;

pub struct Document<'a> {
    pub size: [usize; 2],
    pub color_mode: ColorMode,
    /// Until a chunk says otherwise.
    pub palette_size: usize,
    /// Whether a group is flattened first, and then blended as one layer.
    pub composes_groups: bool,
    /// From the back, each group before what is in it.
    pub layers: Vec<Layer>,
    pub frames: Vec<StoredFrame<'a>>,
    /// Those whose tiles are in this file, by id.
    pub tilesets: BTreeMap<u32, Tileset<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<StoredSlice>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ColorMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl ColorMode {
    pub fn bytes_a_pixel(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

pub struct Layer {
    /// The index of its group.
    pub parent: Option<usize>,
    /// How many layers of its group lie behind it.
    pub place_in_group: usize,
    /// Whether it and all its groups are visible, and it is no reference layer.
    pub is_drawn: bool,
    pub is_background: bool,
    pub blend_mode: BlendMode,
    pub opacity: u8,
    pub tileset: Option<u32>,
}

pub struct StoredFrame<'a> {
    pub milliseconds: u16,
    /// By the index of their layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
    pub palette_changes: Vec<PaletteChange>,
}

/// What one layer holds in one frame.
pub struct Cel<'a> {
    pub corner: [i64; 2],
    pub opacity: u8,
    /// How many layers further to the front it is drawn.
    pub z_index: i16,
    /// Linked cels share it.
    pub image: Rc<CelImage<'a>>,
}

pub struct CelImage<'a> {
    /// In pixels, or in tiles.
    pub size: [usize; 2],
    pub data: Data<'a>,
    /// For a tilemap.
    pub tile_layout: Option<TileLayout>,
}

/// What the bits of each tile in a tilemap mean.
#[derive(Clone, Copy)]
pub struct TileLayout {
    pub bytes: usize,
    pub id_mask: u32,
    pub x_flip: u32,
    pub y_flip: u32,
    pub diagonal_flip: u32,
}

pub struct Tileset<'a> {
    pub count: usize,
    pub tile_size: [usize; 2],
    /// The value that stands for no tile.
    pub empty: u32,
    /// One tile under another.
    pub data: Data<'a>,
}

/// Pixels or tiles, row by row.
pub enum Data<'a> {
    Raw(&'a [u8]),
    Zlib { stream: &'a [u8], length: usize, inflated: OnceCell<Vec<u8>> },
}

impl<'a> Data<'a> {
    pub fn zlib(stream: &'a [u8], length: usize) -> Self {
        Self::Zlib { stream, length, inflated: OnceCell::new() }
    }

    pub fn bytes(&self) -> Result<&[u8], AsepriteFault> {
        match self {
            Self::Raw(bytes) => Ok(bytes),
            Self::Zlib { stream, length, inflated } => {
                if let Some(bytes) = inflated.get() {
                    return Ok(bytes);
                }
                let mut bytes = Vec::new();
                let read = ZlibDecoder::new(*stream).take(*length as u64 + 1).read_to_end(&mut bytes);
                if read.ok() != Some(*length) {
                    return Err(AsepriteFault::WrongSize);
                }
                Ok(inflated.get_or_init(|| bytes))
            }
        }
    }
}

pub struct Tag {
    pub name: String,
    pub first: u16,
    pub last: u16,
    pub starts_at_the_end: bool,
    pub is_ping_pong: bool,
    /// How many passes it plays, where each way of a ping-pong is one. With 0 it loops.
    pub repeat: u16,
}

pub struct StoredSlice {
    pub name: String,
    /// In the order of their frames.
    pub keys: Vec<SliceKey>,
}

/// Where a slice is from one frame on.
pub struct SliceKey {
    pub frame: u32,
    /// A side of 0 hides the slice.
    pub bounds: Rectangle,
    /// The middle of a nine-slice, from the slice's corner.
    pub middle: Option<Rectangle>,
    /// From the slice's corner.
    pub pivot: Option<[i32; 2]>,
}

pub struct Rectangle {
    pub corner: [i32; 2],
    pub size: [u32; 2],
}
