//! From a scene to a file. A layer has one material, so a part becomes a layer for each that it uses.

use std::collections::{BTreeMap, BTreeSet};

use glam::{IVec3, Mat4};
use voxcade_voxel::{Bounds, Cell, Palette, Scene, Swatch};

use super::blocks::{self, BLOCK_CELLS, BLOCK_SIDE, CLEAR, index_in_block};
use super::chunks::{BLOCK, IMAGE, LAYER, MATERIAL, SIGNATURE, VERSION, write_chunk, write_entry};
use super::image::UNTOUCHED;
use crate::formats::editors::flat::{self, FlatPart, flat_parts};

/// What every version of Goxel has room for.
const MAX_NAME_BYTES: usize = 127;

type Finish = [u8; 4];
/// The index within its block and the cell value of each voxel, by the block's corner.
type LayerBlocks = BTreeMap<Cell, Vec<(u16, u8)>>;

/// The chunks so far, by the section of the file that they go into.
#[derive(Default)]
struct Writer {
    block_count: u32,
    finishes: Vec<Finish>,
    layer_count: i32,
    blocks: Vec<u8>,
    materials: Vec<u8>,
    layers: Vec<u8>,
}

pub fn write(scene: &Scene) -> Vec<u8> {
    let palette = scene.palette();
    let parts = flat_parts(scene);
    let mut writer = Writer::default();
    for part in &parts {
        for (finish, blocks) in layers_of(part, &palette) {
            writer.add_layer(part.name_within(MAX_NAME_BYTES), part.is_hidden, finish, &blocks, &palette);
        }
    }
    if parts.is_empty() {
        writer.add_layer("", false, palette[0].finish(), &LayerBlocks::new(), &palette);
    }
    let mut out = [SIGNATURE, &VERSION.to_le_bytes()].concat();
    if let Some(canvas) = parts.iter().map(FlatPart::canvas).reduce(Bounds::union) {
        write_frame(canvas, &mut out);
    }
    [out, writer.blocks, writer.materials, writer.layers].concat()
}

pub fn losses(scene: &Scene) -> Vec<&'static str> {
    let palette = scene.palette();
    let mut losses = flat::losses(scene, MAX_NAME_BYTES);
    let is_mixed = |part: &FlatPart| {
        BTreeSet::from_iter(part.colors().into_iter().map(|color| palette[color].finish())).len() > 1
    };
    if flat_parts(scene).iter().any(is_mixed) {
        losses.push("parts with several materials, which become a layer for each");
    }
    losses
}

fn layers_of(part: &FlatPart, palette: &Palette) -> BTreeMap<Finish, LayerBlocks> {
    let mut layers = BTreeMap::<Finish, LayerBlocks>::new();
    for (cell, color) in part.voxels() {
        let within = cell.map(|value| value.rem_euclid(BLOCK_SIDE));
        let corner = (IVec3::from(cell) - IVec3::from(within)).into();
        let block = layers.entry(palette[color].finish()).or_default().entry(corner).or_default();
        block.push((index_in_block(within) as u16, color));
    }
    layers
}

/// The box that Goxel lets the artist paint in.
fn write_frame(canvas: Bounds, out: &mut Vec<u8>) {
    let half = IVec3::from(canvas.size()).as_vec3() / 2.0;
    let frame = Mat4::from_translation(IVec3::from(canvas.min).as_vec3() + half) * Mat4::from_scale(half);
    let mut content = Vec::new();
    write_entry(&mut content, "box", &float_bytes(&frame.to_cols_array()));
    write_chunk(out, IMAGE, &content);
}

fn float_bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

impl Writer {
    /// Layers share no blocks, so that a file which is cut between two of them has blocks to spare.
    fn add_layer(
        &mut self,
        name: &str,
        is_hidden: bool,
        finish: Finish,
        blocks: &LayerBlocks,
        palette: &Palette,
    ) {
        self.layer_count += 1;
        let mut indices = BTreeMap::new();
        let mut content = (blocks.len() as u32).to_le_bytes().to_vec();
        for (corner, voxels) in blocks {
            let index = indices.entry(picture(voxels, palette)).or_insert_with_key(|png| self.add_block(png));
            content.extend(index.to_le_bytes());
            content.extend(corner.map(i32::to_le_bytes).as_flattened());
            content.extend([0; 4]);
        }
        write_entry(&mut content, "name", name.as_bytes());
        write_entry(&mut content, "mat", &float_bytes(&Mat4::IDENTITY.to_cols_array()));
        write_entry(&mut content, "id", &self.layer_count.to_le_bytes());
        write_entry(&mut content, "material", &self.material_index(finish).to_le_bytes());
        write_entry(&mut content, "visible", &[u8::from(!is_hidden)]);
        write_chunk(&mut self.layers, LAYER, &content);
    }

    fn add_block(&mut self, png: &[u8]) -> u32 {
        write_chunk(&mut self.blocks, BLOCK, png);
        self.block_count += 1;
        self.block_count - 1
    }

    fn material_index(&mut self, finish: Finish) -> u32 {
        if let Some(index) = self.finishes.iter().position(|&earlier| earlier == finish) {
            return index as u32;
        }
        self.finishes.push(finish);
        let [opacity, emission, metal, roughness] = finish.map(|value| f32::from(value) / 255.0);
        let is_matt = finish[2..] == Swatch::matt([0; 3]).finish()[2..];
        let [metal, roughness] = if is_matt { UNTOUCHED } else { [metal, roughness] };
        let mut content = Vec::new();
        write_entry(&mut content, "name", format!("Material.{}", self.finishes.len()).as_bytes());
        write_entry(&mut content, "color", &float_bytes(&[1.0, 1.0, 1.0, opacity]));
        write_entry(&mut content, "metallic", &float_bytes(&[metal]));
        write_entry(&mut content, "roughness", &float_bytes(&[roughness]));
        write_entry(&mut content, "emission", &float_bytes(&[emission; 3]));
        write_chunk(&mut self.materials, MATERIAL, &content);
        self.finishes.len() as u32 - 1
    }
}

fn picture(voxels: &[(u16, u8)], palette: &Palette) -> Vec<u8> {
    let mut block = vec![CLEAR; BLOCK_CELLS];
    for &(index, color) in voxels {
        let [r, g, b, _] = palette[color].color;
        block[usize::from(index)] = [r, g, b, u8::MAX];
    }
    blocks::encode(&block)
}
