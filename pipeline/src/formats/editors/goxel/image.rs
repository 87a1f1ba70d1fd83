//! What the chunks of a file say. Goxel calls a document an image.

use std::collections::BTreeSet;

use glam::Mat4;
use voxcade_voxel::Cell;

use super::blocks::{BLOCK_SIDE, Color};
use super::chunks::{BLOCK, Dictionary, IMAGE, LAYER, MATERIAL, SIGNATURE, VERSION, read_chunk};
use crate::formats::editors::fault::{ModelFault, Result};
use crate::formats::editors::input::{Input, name};
use crate::formats::true_color::{MAX_PARTS, TooLarge};

/// The metal and roughness that a material has until someone sets them. They are taken for none.
pub const UNTOUCHED: [f32; 2] = [0.2, 0.5];

#[derive(Default)]
pub struct Image<'a> {
    /// Each is a PNG.
    pub blocks: Vec<&'a [u8]>,
    /// From the lowest up.
    pub layers: Vec<Layer>,
    /// Those of its materials.
    pub finishes: Vec<[u8; 4]>,
    /// The box that the artist works in, as a matrix from the cube between −1 and 1.
    pub frame: Option<Mat4>,
    /// What it has that a scene does not keep.
    pub extras: BTreeSet<&'static str>,
}

pub struct Layer {
    pub name: String,
    pub id: Option<i32>,
    pub is_hidden: bool,
    pub mode: Mode,
    pub material: Option<usize>,
    pub source: Source,
}

/// What a layer does to those beneath it.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Add,
    Subtract,
    Paint,
    Intersect,
}

pub enum Source {
    /// The corner and the index of each.
    Blocks(Vec<(Cell, usize)>),
    Clone {
        base: i32,
        matrix: Mat4,
    },
    /// `matrix` is from the cube between −1 and 1.
    Shape {
        shape: String,
        matrix: Mat4,
        color: Color,
    },
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut input = Input::after(SIGNATURE, bytes)?;
        let version = input.u32()?;
        if !(1..=VERSION).contains(&version) {
            return Err(ModelFault::Unknown { field: "version", value: version });
        }
        let mut image = Self::default();
        let mut ends_with_a_layer = false;
        while !input.is_empty() {
            let (id, content) = read_chunk(&mut input)?;
            match &id {
                BLOCK => image.blocks.push(content.rest()),
                // A matrix of zeros stands for no box.
                IMAGE => {
                    image.frame =
                        Dictionary::read(content)?.matrix("box").filter(|frame| frame.w_axis.w != 0.0)
                }
                MATERIAL => image.add_material(&Dictionary::read(content)?),
                LAYER => image.add_layer(content, version)?,
                b"CAMR" | b"LIGH" => _ = image.extras.insert("cameras and lighting"),
                _ => {}
            }
            ends_with_a_layer = &id == LAYER;
        }
        // Nothing marks the end of a file. But it has a layer, and only the blocks that its layers use.
        if image.layers.is_empty() || ends_with_a_layer && image.has_spare_blocks() {
            return Err(ModelFault::CutShort { offset: bytes.len() });
        }
        Ok(image)
    }

    fn has_spare_blocks(&self) -> bool {
        let mut used = BTreeSet::new();
        for layer in &self.layers {
            // Goxel stores the blocks of a clone or a shape, and does not list them.
            let Source::Blocks(blocks) = &layer.source else { return false };
            used.extend(blocks.iter().map(|&(_, index)| index));
        }
        used.len() < self.blocks.len()
    }

    fn add_material(&mut self, material: &Dictionary) {
        let [tint @ .., opacity] = material.floats::<4>("color").unwrap_or([1.0; 4]);
        let emission = material.floats("emission").unwrap_or([0.0; 3]).into_iter().fold(0.0, f32::max);
        let [metal] = material.floats("metallic").unwrap_or([UNTOUCHED[0]]);
        let [roughness] = material.floats("roughness").unwrap_or([UNTOUCHED[1]]);
        let [metal, roughness] =
            if [metal, roughness] == UNTOUCHED { [0.0, 1.0] } else { [metal, roughness] };
        self.finishes.push([opacity, emission, metal, roughness].map(|share| (share * 255.0).round() as u8));
        if tint != [1.0; 3] || !name(material.bytes("name").unwrap_or_default()).starts_with("Material") {
            self.extras.insert("the names and tints of materials");
        }
    }

    fn add_layer(&mut self, content: Input, version: u32) -> Result<()> {
        if self.layers.len() == MAX_PARTS {
            return Err(TooLarge::Parts.into());
        }
        let (blocks, entries) = read_blocks(content, version)?;
        let layer = Layer::new(blocks, &entries);
        if !matches!(layer.source, Source::Blocks(_)) {
            self.extras.insert("live clones and shapes");
        }
        if layer.mode != Mode::Add {
            self.extras.insert("the modes of layers");
        }
        if entries.bytes("img-path").is_some() {
            self.extras.insert("reference pictures");
        }
        self.layers.push(layer);
        Ok(())
    }
}

/// The blocks that a layer lists, and the entries after them.
fn read_blocks(mut content: Input, version: u32) -> Result<(Vec<(Cell, usize)>, Dictionary)> {
    // Version 1 gives the middle of a block, and version 2 its corner.
    let to_corner = if version == 1 { BLOCK_SIDE / 2 } else { 0 };
    let mut blocks = Vec::new();
    for _ in 0..content.u32()? {
        let index = content.u32()? as usize;
        let position = content.vector(i32::from_le_bytes)?;
        let _reserved = content.u32()?;
        blocks.push((position.map(|value| value.saturating_sub(to_corner)), index));
    }
    Ok((blocks, Dictionary::read(content)?))
}

impl Layer {
    fn new(blocks: Vec<(Cell, usize)>, entries: &Dictionary) -> Self {
        let matrix = entries.matrix("mat").unwrap_or(Mat4::IDENTITY);
        let base = entries.integer("base_id").filter(|&id| id != 0);
        let source = match (base, entries.bytes("shape")) {
            _ if !blocks.is_empty() => Source::Blocks(blocks),
            (Some(base), _) => Source::Clone { base, matrix },
            (None, Some(shape)) => {
                let color = entries.bytes("color").and_then(|color| color.try_into().ok());
                Source::Shape { shape: name(shape), matrix, color: color.unwrap_or([u8::MAX; 4]) }
            }
            (None, None) => Source::Blocks(blocks),
        };
        let mode = match entries.integer("mode") {
            Some(2 | 3) => Mode::Subtract,
            Some(4) => Mode::Paint,
            Some(6) => Mode::Intersect,
            _ => Mode::Add,
        };
        Self {
            name: name(entries.bytes("name").unwrap_or_default()),
            id: entries.integer("id"),
            is_hidden: entries.bytes("visible").is_some_and(|flag| flag.first() == Some(&0)),
            mode,
            material: entries.integer("material").and_then(|index| index.try_into().ok()),
            source,
        }
    }

    /// Whether its own voxels are seen.
    pub fn is_shown(&self) -> bool {
        !self.is_hidden && self.mode == Mode::Add
    }
}
