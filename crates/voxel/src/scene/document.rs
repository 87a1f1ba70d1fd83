//! The scene itself, and what it shows at a frame.

use std::collections::BTreeMap;

use super::attributes::{Attributes, HIDDEN, NAME, flag, set};
use super::material::Material;
use super::model::Model;
use super::node::Node;
use crate::{CellMap, Palette, Placement, Swatch};

/// A named set of nodes that can be hidden together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layer {
    /// What nodes call it.
    pub id: i32,
    /// Its name, colour and visibility.
    pub attributes: Attributes,
}

impl Layer {
    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        self.attributes.get(NAME).map_or("", String::as_str)
    }

    pub fn set_name(&mut self, name: &str) {
        set(&mut self.attributes, NAME, (!name.is_empty()).then(|| name.to_owned()));
    }

    pub fn hidden(&self) -> bool {
        flag(&self.attributes, HIDDEN)
    }

    pub fn set_hidden(&mut self, hidden: bool) {
        set(&mut self.attributes, HIDDEN, hidden.then(|| "1".to_owned()));
    }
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
    pub root: Node,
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
    pub node: &'a Node,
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
        let mut palette = Palette(std::array::from_fn(|color| self.swatch(color as u8)));
        palette.0[0] = Swatch::matt([0; 3]);
        palette
    }

    pub fn swatch(&self, color: u8) -> Swatch {
        let plain = Material::default();
        let material = self.materials.get(&color.into()).unwrap_or(&plain);
        material.swatch(self.colors[usize::from(color)])
    }

    /// Sets a colour and its material, keeping material settings that a swatch does not cover.
    pub fn set_swatch(&mut self, color: u8, swatch: Swatch) {
        let index = usize::from(color);
        let current = self.swatch(color);
        self.colors[index][..3].copy_from_slice(&swatch.color[..3]);
        if current.finish() != swatch.finish() {
            self.colors[index][3] = 255;
            self.materials.entry(color.into()).or_default().set_finish(swatch);
        }
    }

    /// Whether `node` or its layer is hidden, which hides all beneath it too.
    pub fn hides(&self, node: &Node) -> bool {
        let hidden_layer = |layer: &Layer| layer.id == node.layer && layer.hidden();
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
            if let Some(model) = model
                && !model.voxels.is_empty()
            {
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
