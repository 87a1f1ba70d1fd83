//! The rarer fields and chunks of an Aseprite file, and what a file bakes to.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use voxcade_harness::Sandbox;
use voxcade_pack::Pack;

use crate::aseprite_file::{VISIBLE, longs, sized, string, words};
use crate::project::{Project, pixels};

/// Where the header has some of its fields.
pub const DEPTH: usize = 12;
pub const FLAGS: usize = 14;
pub const SPEED: usize = 18;
pub const TRANSPARENT_INDEX: usize = 28;

pub const GROUP: u16 = 1;
pub const TILEMAP: u16 = 2;
pub const BACKGROUND: u16 = 8;

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub blend_mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, depth: 0, blend_mode: 0, opacity: 255 };

impl Layer {
    /// A tilemap has tileset 0.
    pub fn chunk(self) -> Vec<u8> {
        let fields = words(&[self.flags, self.kind, self.depth, 0, 0, self.blend_mode]);
        let tileset = if self.kind == TILEMAP { longs(&[0]) } else { Vec::new() };
        sized(0x2004, &[fields, vec![self.opacity, 0, 0, 0], string("layer"), tileset])
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub x: i16,
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, x: 0, opacity: 255, z_index: 0 }
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

impl Cel {
    fn chunk(self, kind: u16, body: &[Vec<u8>]) -> Vec<u8> {
        let place = words(&[self.layer, self.x as u16, 0]);
        sized(
            0x2005,
            &[place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], body.concat()],
        )
    }

    /// One row of pixels, of `N` bytes each.
    pub fn row<const N: usize>(self, pixels: &[[u8; N]]) -> Vec<u8> {
        self.chunk(2, &[words(&[pixels.len() as u16, 1]), zlib(pixels.as_flattened())])
    }

    pub fn linked_to(self, frame: u16) -> Vec<u8> {
        self.chunk(1, &[words(&[frame])])
    }

    /// One row of tiles. Their top three bits flip them along X, along Y and diagonally.
    pub fn tiles(self, tiles: &[u32]) -> Vec<u8> {
        let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
        self.chunk(3, &[words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&longs(tiles))])
    }
}

/// Bakes the file as `a`, with every pixel as it is.
pub fn bake(file: Vec<u8>) -> Pack {
    let sandbox = Sandbox::default();
    sandbox.write("a.aseprite", file);
    sandbox.manifest(r#"{"rules": [{"match": "a", "trim": false, "bleed": false}]}"#);
    sandbox.bake()
}

/// The pixels of each frame of a sprite.
pub fn frames(pack: &Pack, sprite: &str) -> Vec<Vec<[u8; 4]>> {
    pack.sprite(sprite).unwrap().frames.iter().map(|frame| pixels(pack, frame)).collect()
}

pub fn flattened(file: Vec<u8>) -> Vec<Vec<[u8; 4]>> {
    frames(&bake(file), "a")
}
