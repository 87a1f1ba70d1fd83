//! `.vox` files: the visible node tree becomes a model, and each voxel model that it shows a shape.

use std::array::from_fn;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Blob, Kind, MeshMode, Model, ModelClip, Pack, PackWriter, Part, PartKey, Shape};
use voxcade_voxel::{Bounds, Mesher, Node, Palette, Placement, Rotation, Scene, Voxel, vox};

use super::{Imported, Item, Labels, rendered};
use crate::manifest::Rule;

const TO_PACK: Rotation = Rotation::Z_UP_TO_Y_UP;
/// Their vertices fill the largest buffer that every graphics adapter has.
const MAX_DRAWN_TRIANGLES: u64 = 1 << 24;

pub fn import(bytes: &[u8], rule: &Rule) -> Result<Imported, String> {
    let vox::Loaded { scene, warnings } = vox::read(bytes).map_err(|error| error.to_string())?;
    let mut imported = import_scene(&scene, rule.mesh.into(), rule.occlusion);
    imported.warnings.extend(warnings);
    if imported.triangles == 0 {
        imported.warnings.push("the model is empty: it has no visible voxels".to_owned());
    }
    if !rule.render.is_empty() {
        let pack = pack_of(&imported).map_err(|error| error.to_string())?;
        rendered::add_sprites(&pack, rule, &mut imported)?;
    }
    Ok(imported)
}

/// A pack that holds one scene, as the model with the empty name.
pub fn pack_of_scene(scene: &Scene, mode: MeshMode, occlusion: bool) -> Result<Pack, voxcade_pack::Error> {
    pack_of(&import_scene(scene, mode, occlusion))
}

fn pack_of(imported: &Imported) -> Result<Pack, voxcade_pack::Error> {
    let mut writer = PackWriter::default();
    imported.items.iter().for_each(|item| writer.add(item.kind, &item.name, item.blob.clone()));
    Pack::from_vec(writer.finish()?)
}

struct BakedShape {
    item: Item,
    /// Where its cells lie in the space of a part that shows it.
    bounds: Bounds,
    triangles: u64,
}

fn import_scene(scene: &Scene, mode: MeshMode, occlusion: bool) -> Imported {
    let (palette, mut nodes) = (scene.palette(), Vec::new());
    gather(scene, &scene.root, None, &mut nodes);
    let shown: BTreeSet<usize> =
        nodes.iter().flat_map(|(node, _)| node.shape_keys()).map(|key| key.model).collect();
    let shapes: BTreeMap<usize, BakedShape> = shown
        .into_par_iter()
        .filter_map(|index| Some((index, bake_shape(scene.models.get(index)?, &palette, mode, occlusion)?)))
        .collect();
    let palette = Blob::from(&palette);
    let mut model = Model::default();
    model.palette = palette.content_name();
    model.frames = scene.frame_count();
    model.parts = nodes.iter().map(|&(node, parent)| part(node, parent, &shapes)).collect();
    if model.parts.is_empty() {
        model.parts.push(part(&Node::group(Vec::new()), None, &shapes));
    }
    model.clips = scene.clips().into_iter().map(clip).collect();
    let by_name: BTreeMap<&str, &BakedShape> =
        shapes.values().map(|shape| (shape.item.name.as_str(), shape)).collect();
    let cells = |name: &str| Bounds { min: [0; 3], max: by_name[name].bounds.size().map(|side| side - 1) };
    let bounds =
        model.shapes_at(0).map(|(_, name, placement)| placement.bounds(cells(name))).reduce(Bounds::union);
    model.bounds = bounds.map_or([[0; 3]; 2], |bounds| [bounds.min, bounds.max.map(|c| c + 1)]);
    model.origin = match scene.root.pivot() {
        Some(_) => model.placements(0)[0].point(model.parts[0].pivot),
        None => from_fn(|axis| (model.bounds[0][axis] as f32 + model.bounds[1][axis] as f32) / 2.0),
    };
    let mut imported = Imported::of(Kind::Model, model.encode());
    imported.triangles = heaviest_frame(&model, |name| by_name[name].triangles);
    let heaviest = shapes.values().map(|shape| shape.triangles).max().unwrap_or(0);
    if heaviest > MAX_DRAWN_TRIANGLES {
        imported.warnings.push(format!(
            "a part has {heaviest} triangles, and the game draws no part with more than {MAX_DRAWN_TRIANGLES}"
        ));
    }
    imported.labels = Labels::of_model(&model);
    imported.items.push(Item::new(Kind::Palette, model.palette, palette));
    imported.items.extend(by_name.into_values().map(|shape| shape.item.clone()));
    imported
}

fn heaviest_frame(model: &Model, triangles: impl Fn(&str) -> u64) -> u64 {
    let mut changes: BTreeMap<u32, i64> = BTreeMap::new();
    for part in &model.parts {
        let mut before = 0;
        for key in &part.keys {
            let now = key.shape.as_deref().map_or(0, &triangles) as i64;
            *changes.entry(key.frame).or_default() += now - std::mem::replace(&mut before, now);
        }
    }
    changes.into_values().fold((0, 0), |(total, most), change| (total + change, (total + change).max(most))).1
        as u64
}

/// Lists the visible nodes, each with the index of its parent.
fn gather<'a>(
    scene: &Scene,
    node: &'a Node,
    parent: Option<usize>,
    nodes: &mut Vec<(&'a Node, Option<usize>)>,
) {
    if !scene.hides(node) {
        let index = nodes.len();
        nodes.push((node, parent));
        node.children().iter().for_each(|child| gather(scene, child, Some(index), nodes));
    }
}

fn bake_shape(
    source: &voxcade_voxel::Model,
    palette: &Palette,
    mode: MeshMode,
    occlusion: bool,
) -> Option<BakedShape> {
    // A thread keeps its mesher, as fresh buffers cost more than meshing a small model does.
    thread_local!(static MESHER: Cell<Option<Box<Mesher>>> = const { Cell::new(None) });
    let [low, high] = source.extent()?;
    let size = [0, 2, 1].map(|axis| usize::from(high[axis] - low[axis]) + 1);
    let turned = |&Voxel { position: [x, y, z], color }: &Voxel| Voxel {
        position: [x - low[0], z - low[2], high[1] - y],
        color,
    };
    // It is taken out, because a thread that waits for help with a large model may start on another.
    let mut mesher = MESHER.take().unwrap_or_default();
    mesher.load_voxels(size, source.voxels.iter().map(turned), palette);
    let (runs, mesh) = mesher.runs_and_mesh(mode, occlusion);
    MESHER.set(Some(mesher));
    let blob = Shape::new(size, &runs, mesh.view()).encode();
    let placement = Placement::from(TO_PACK) * Placement::at(source.corner());
    Some(BakedShape {
        item: Item::new(Kind::Shape, blob.content_name(), blob),
        bounds: placement.bounds(Bounds { min: low.map(i32::from), max: high.map(i32::from) }),
        triangles: mesh.view().triangle_count() as u64,
    })
}

fn part(node: &Node, parent: Option<usize>, shapes: &BTreeMap<usize, BakedShape>) -> Part {
    let frames = node.keys.iter().map(|key| key.frame).chain(node.shape_keys().iter().map(|key| key.frame));
    let key = |frame: u32| {
        let placement = Placement::from(TO_PACK) * node.placement_at(frame) * TO_PACK.inverse().into();
        let shape = node.model_at(frame).and_then(|model| shapes.get(&model));
        let mut key = PartKey::default();
        (key.frame, key.rotation, key.translation) =
            (frame, placement.rotation.rows(), placement.translation);
        key.shape = shape.map(|shape| shape.item.name.clone());
        key.offset = shape.map_or([0; 3], |shape| shape.bounds.min);
        key
    };
    let mut part = Part::default();
    (part.name, part.parent) = (node.name().nfc().collect(), parent);
    // Adding zero turns −0 into 0.
    part.pivot = TO_PACK.apply(node.pivot().unwrap_or_default()).map(|c| c + 0.0);
    part.keys = frames.chain([0]).collect::<BTreeSet<_>>().into_iter().map(key).collect();
    part.keys.dedup_by(|a, b| (a.placement(), &a.shape, a.offset) == (b.placement(), &b.shape, b.offset));
    let is_bare = node.children().is_empty() && part.keys.iter().all(|key| key.shape.is_none());
    part.attachment = parent.is_some() && is_bare && !part.name.is_empty();
    part
}

fn clip(source: voxcade_voxel::Clip) -> ModelClip {
    let mut clip = ModelClip::default();
    (clip.first, clip.last, clip.fps, clip.looping) = (source.first, source.last, source.fps, source.looping);
    clip.name = source.name.nfc().collect();
    clip
}
