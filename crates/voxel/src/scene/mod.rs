//! A whole `.vox` document: models, the node tree that places them, layers, colours and materials.
//!
//! A scene keeps attributes and chunks that it does not understand, so opening and saving loses nothing.

mod blocks;
mod cell_map;
mod clip;
mod facts;
mod material;
mod node;

use std::collections::BTreeMap;

pub use cell_map::{CellMap, CellPatch};
pub use clip::Clip;
pub use facts::Facts;
pub use material::Material;
pub use node::{Content, Key, Node, ShapeKey};

use crate::{Cell, Palette, Placement, Swatch, Voxel};

/// The most frames that a scene may have.
pub const MAX_FRAMES: u32 = 65_536;

/// The text pairs that `.vox` files hang on nodes, layers and materials.
pub type Attributes = BTreeMap<String, String>;

/// A box of voxels that nodes can show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// The box. Its middle, rounded down, is the origin of a node that shows it.
    pub size: [u32; 3],
    /// At most one for each cell, all inside the box.
    pub voxels: Vec<Voxel>,
}

impl Model {
    /// Where cell (0, 0, 0) lies in the space of a node that shows the model.
    pub fn corner(&self) -> Cell {
        self.size.map(|side| -((side / 2) as i32))
    }

    /// The lowest and the highest corner cell of the smallest box around its voxels.
    pub fn extent(&self) -> Option<[[u8; 3]; 2]> {
        // Sixteen voxels side by side, which the compiler turns into vector instructions.
        let (mut low, mut high) = ([u8::MAX; 64], [0; 64]);
        let mut widen = |bytes: &[u8]| {
            for ((low, high), &byte) in low.iter_mut().zip(&mut high).zip(bytes) {
                (*low, *high) = (byte.min(*low), byte.max(*high));
            }
        };
        let (groups, rest) = bytemuck::cast_slice::<_, u8>(&self.voxels).as_chunks::<64>();
        groups.iter().for_each(|group| widen(group));
        widen(rest);
        let fold = |lanes: [u8; 64], pick: fn(u8, u8) -> u8| {
            std::array::from_fn(|axis| lanes[axis..].iter().step_by(4).copied().fold(lanes[axis], pick))
        };
        (!self.voxels.is_empty()).then(|| [fold(low, u8::min), fold(high, u8::max)])
    }
}

/// A named set of nodes that can be hidden together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    /// What nodes call it.
    pub id: i32,
    /// Its name, colour and visibility.
    pub attributes: Attributes,
}

/// A chunk that is carried from file to file unread.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RawChunk {
    /// Its four-letter name.
    pub id: [u8; 4],
    /// Its own bytes.
    pub content: Vec<u8>,
    /// The bytes of the chunks within it.
    pub children: Vec<u8>,
}

/// A `.vox` document, Z up.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The file format's version.
    pub version: u32,
    /// What shapes refer to, by index.
    pub models: Vec<Model>,
    /// The node tree.
    pub root: Node,
    /// The layers.
    pub layers: Vec<Layer>,
    /// sRGB and alpha by cell value. Entry 0 is the file's unused last colour.
    pub colors: [[u8; 4]; 256],
    /// Materials by cell value.
    pub materials: BTreeMap<u32, Material>,
    /// Cameras, render settings, notes and anything unknown.
    pub other_chunks: Vec<RawChunk>,
}

/// A model where one node shows it.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a> {
    /// The node that shows it.
    pub node: &'a Node,
    /// The model.
    pub model: &'a Model,
    /// From the model's cells to the scene's.
    pub placement: Placement,
}

impl Default for Scene {
    fn default() -> Self {
        Self {
            version: 200,
            models: Vec::new(),
            root: Node::group(Vec::new()),
            layers: Vec::new(),
            colors: [[255; 4]; 256],
            materials: BTreeMap::new(),
            other_chunks: Vec::new(),
        }
    }
}

impl Scene {
    /// The colours and materials as they are drawn.
    pub fn palette(&self) -> Palette {
        let mut palette = Palette(std::array::from_fn(|index| {
            self.materials.get(&(index as u32)).unwrap_or(&Material::default()).swatch(self.colors[index])
        }));
        palette.0[0] = Swatch::matt([0; 3]);
        palette
    }

    /// Sets a colour and its material, keeping material settings that a swatch does not cover.
    pub fn set_swatch(&mut self, color: u8, swatch: Swatch) {
        let (index, [r, g, b, _]) = (usize::from(color), swatch.color);
        let current =
            self.materials.get(&color.into()).unwrap_or(&Material::default()).swatch(self.colors[index]);
        self.colors[index][..3].copy_from_slice(&[r, g, b]);
        if current.finish() != swatch.finish() {
            self.colors[index][3] = 255;
            self.materials.entry(color.into()).or_default().set_finish(swatch);
        }
    }

    /// Whether `node` or its layer is hidden, which hides all beneath it too.
    pub fn hides(&self, node: &Node) -> bool {
        let hidden_layer =
            |layer: &Layer| layer.id == node.layer && node::flag(&layer.attributes, node::HIDDEN);
        node.hidden() || self.layers.iter().any(hidden_layer)
    }

    /// The visible models that hold voxels at `frame`, in the file's order.
    pub fn instances(&self, frame: u32) -> Vec<Instance<'_>> {
        let mut instances = Vec::new();
        let mut pending = vec![(&self.root, Placement::default())];
        while let Some((node, parent)) = pending.pop() {
            if self.hides(node) {
                continue;
            }
            let placed = parent * node.placement_at(frame);
            pending.extend(node.children().iter().rev().map(|child| (child, placed)));
            let model = node.model_at(frame).and_then(|model| self.models.get(model));
            if let Some(model) = model.filter(|model| !model.voxels.is_empty()) {
                instances.push(Instance { node, model, placement: placed * Placement::at(model.corner()) });
            }
        }
        instances
    }

    /// The visible voxels at `frame`. Where instances overlap, the later one wins.
    pub fn flatten(&self, frame: u32) -> CellMap {
        let mut cells = CellMap::default();
        for Instance { model, placement, .. } in self.instances(frame) {
            cells.extend(model.voxels.iter().map(|voxel| (placement.cell(voxel.cell()), voxel.color)));
        }
        cells
    }
}
