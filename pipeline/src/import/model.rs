//! Scenes: the visible node tree becomes a model, and each voxel model that it shows a shape.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Blob, Kind, MeshMode, Model, ModelClip, Pack, PackWriter, Part, PartKey, Shape};
use voxcade_voxel::vox::Loaded;
use voxcade_voxel::{Bounds, Node, Palette, Placement, Rotation, Scene};

use super::error::Cause;
use super::{rendered, seams};
use crate::formats::ExportError;
use crate::imported::{Imported, Item, Labels};
use crate::manifest::Rule;
use crate::meshing::{self, BakeError};
use crate::stance;

const TO_PACK: Rotation = Rotation::Z_UP_TO_Y_UP;
/// Their vertices fill the largest buffer that every graphics adapter has.
const MAX_DRAWN_TRIANGLES: u64 = 1 << 24;
/// The most bytes in all the entries of a pack.
const MAX_PACK_BYTES: u64 = 1 << 31;
/// The most parts above any part, in a pack.
const MAX_DEPTH: usize = 500;

pub fn import(mut loaded: Loaded, rule: &Rule) -> Result<Imported, Cause> {
    stance::turn_scene(&mut loaded.scene, rule.front);
    let mut baked = bake(&loaded.scene, rule.mesh.into(), rule.occlusion)?;
    baked.model.turns = stance::turns_to_front(rule.front);
    if let Some(origin) = rule.origin {
        stance::anchor(&mut baked.model, origin);
    }
    baked.model.scale = (rule.scale != 1.0).then_some(rule.scale);
    let mut imported = Imported {
        triangles: baked.heaviest_frame(),
        labels: Labels::of_model(&baked.model),
        ..Imported::default()
    };
    for (kind, name, blob) in baked.entries() {
        imported.items.push(Item::new(kind, name, blob));
    }
    let heaviest = baked.shapes.values().map(|shape| shape.triangles).max().unwrap_or(0);
    if heaviest > MAX_DRAWN_TRIANGLES {
        imported.warnings.push(format!(
            "a part has {heaviest} triangles, and the game draws no part with more than {MAX_DRAWN_TRIANGLES}"
        ));
    }
    imported.warnings.extend(loaded.warnings);
    imported.notes = loaded.notes;
    if imported.triangles == 0 {
        imported.warnings.push("the model is empty: it has no visible voxels".to_owned());
    }
    if rule.render.is_empty() {
        return Ok(imported);
    }
    rendered::add_sprites(&baked.pack()?, rule, imported)
}

/// A pack that holds one scene, as the model with the empty name.
pub fn pack_of_scene(scene: &Scene, mode: MeshMode, occlusion: bool) -> Result<Pack, ExportError> {
    Ok(bake(scene, mode, occlusion)?.pack()?)
}

struct Baked {
    model: Model,
    palette: Blob,
    /// By name.
    shapes: BTreeMap<String, BakedShape>,
}

struct BakedShape {
    blob: Blob,
    size: [i32; 3],
    triangles: u64,
}

/// How a part shows one of the scene's voxel models.
struct ShapeUse {
    name: String,
    /// Where the shape's low corner is in the part's space.
    offset: [i32; 3],
}

impl Baked {
    fn entries(&self) -> impl Iterator<Item = (Kind, &str, Blob)> {
        let model = (Kind::Model, "", self.model.encode());
        let palette = (Kind::Palette, self.model.palette.as_str(), self.palette.clone());
        let shapes = self.shapes.iter().map(|(name, shape)| (Kind::Shape, name.as_str(), shape.blob.clone()));
        [model, palette].into_iter().chain(shapes)
    }

    fn pack(&self) -> Result<Pack, voxcade_pack::Error> {
        let mut writer = PackWriter::default();
        for (kind, name, blob) in self.entries() {
            writer.add(kind, name, blob);
        }
        Pack::from_vec(writer.finish()?)
    }

    /// The most triangles in any frame.
    fn heaviest_frame(&self) -> u64 {
        let mut changes: BTreeMap<u32, i64> = BTreeMap::new();
        for part in &self.model.parts {
            let mut before = 0;
            for key in &part.keys {
                let triangles = key.shape.as_ref().map_or(0, |name| self.shapes[name].triangles) as i64;
                *changes.entry(key.frame).or_default() += triangles - before;
                before = triangles;
            }
        }
        let mut total = 0;
        let mut most = 0;
        for change in changes.into_values() {
            total += change;
            most = total.max(most);
        }
        most as u64
    }
}

/// The distinct shapes of a scene so far.
#[derive(Default)]
struct Shapes {
    by_name: BTreeMap<String, BakedShape>,
    bytes: u64,
}

impl Shapes {
    fn add(&mut self, name: &str, shape: BakedShape) -> Result<(), BakeError> {
        if !self.by_name.contains_key(name) {
            self.bytes += shape.blob.bytes().len() as u64;
            self.by_name.insert(name.to_owned(), shape);
        }
        if self.bytes > MAX_PACK_BYTES { Err(BakeError::MeshesTooLarge) } else { Ok(()) }
    }
}

fn bake(scene: &Scene, mode: MeshMode, occlusion: bool) -> Result<Baked, BakeError> {
    let palette = scene.palette();
    let mut nodes = Vec::new();
    gather(scene, &scene.root, None, 0, &mut nodes)?;
    let shown: BTreeSet<usize> =
        nodes.iter().flat_map(|(node, _)| node.shape_keys()).map(|key| key.model).collect();
    // A watertight mesh stays closed, and so keeps its faces in a cut.
    let neighbours = match mode {
        MeshMode::Watertight => seams::Neighbours::new(),
        _ => seams::neighbours(scene, nodes.iter().map(|&(node, _)| node)),
    };
    let shapes = Mutex::new(Shapes::default());
    let bake_shown = |index: usize| -> Result<(usize, Option<ShapeUse>), BakeError> {
        let source = scene.models.get(index);
        let Some((source, extent)) = source.and_then(|source| Some((source, source.extent()?))) else {
            return Ok((index, None));
        };
        let neighbours = neighbours.get(&index).map_or(&[][..], Vec::as_slice);
        let (shape, offset) = bake_shape(source, extent, neighbours, &palette, mode, occlusion)?;
        let name = shape.blob.content_name();
        shapes.lock().unwrap_or_else(PoisonError::into_inner).add(&name, shape)?;
        Ok((index, Some(ShapeUse { name, offset })))
    };
    let uses: ShapeUses = shown.into_par_iter().map(bake_shown).collect::<Result<_, BakeError>>()?;
    let shapes = shapes.into_inner().unwrap_or_else(PoisonError::into_inner).by_name;

    let palette = Blob::from(&palette);
    let mut model = Model::default();
    model.palette = palette.content_name();
    model.frames = scene.frame_count();
    model.parts = nodes.iter().map(|&(node, parent)| part(node, parent, &uses)).collect();
    if model.parts.is_empty() {
        model.parts.push(part(&Node::group(Vec::new()), None, &uses));
    }
    model.clips = scene.clips().into_iter().map(clip).collect();
    model.durations = scene.durations();
    add_rig(&mut model, scene, &nodes);
    let cells = |name: &str| Bounds { min: [0; 3], max: shapes[name].size.map(|side| side - 1) };
    let placed = model.shapes_at(0).map(|(_, name, placement)| placement.bounds(cells(name)));
    if let Some(bounds) = placed.reduce(Bounds::union) {
        model.bounds = [bounds.min, bounds.max.map(|c| c + 1)];
    }
    model.origin = match scene.root.pivot() {
        Some(_) => model.placements(0)[0].point(model.parts[0].pivot),
        None => from_fn(|axis| (model.bounds[0][axis] as f32 + model.bounds[1][axis] as f32) / 2.0),
    };
    Ok(Baked { model, palette, shapes })
}

/// By the index of the voxel model. One without voxels has no shape.
type ShapeUses = BTreeMap<usize, Option<ShapeUse>>;

/// Lists the visible nodes, each with the index of its parent.
fn gather<'a>(
    scene: &Scene,
    node: &'a Node,
    parent: Option<usize>,
    depth: usize,
    nodes: &mut Vec<(&'a Node, Option<usize>)>,
) -> Result<(), BakeError> {
    if scene.hides(node) {
        return Ok(());
    }
    if depth > MAX_DEPTH {
        return Err(BakeError::TooDeep { limit: MAX_DEPTH });
    }
    let index = nodes.len();
    nodes.push((node, parent));
    for child in node.children() {
        gather(scene, child, Some(index), depth + 1, nodes)?;
    }
    Ok(())
}

/// The shape of the voxels from `low` to `high`, and where its low corner is in a part that shows it.
fn bake_shape(
    source: &voxcade_voxel::Model,
    [low, high]: [[u8; 3]; 2],
    neighbours: &[([i32; 3], u8)],
    palette: &Palette,
    mode: MeshMode,
    occlusion: bool,
) -> Result<(BakedShape, [i32; 3]), BakeError> {
    let size = [0, 2, 1].map(|axis| usize::from(high[axis] - low[axis]) + 1);
    let mut mesher = meshing::take_mesher();
    mesher.load_turned([low, high], &source.voxels, palette);
    for &([x, y, z], color) in neighbours {
        mesher.add_neighbour([x - i32::from(low[0]), z - i32::from(low[2]), i32::from(high[1]) - y], color);
    }
    meshing::check_before(&mut mesher, mode, occlusion)?;
    let (runs, mesh) = mesher.runs_and_mesh(mode, occlusion);
    meshing::keep_mesher(mesher);
    meshing::check_after(mesh.view())?;
    let placement = Placement::from(TO_PACK) * Placement::at(source.corner());
    let bounds = placement.bounds(Bounds { min: low.map(i32::from), max: high.map(i32::from) });
    let shape = BakedShape {
        blob: Shape::new(size, &runs, mesh.view()).encode(),
        size: bounds.size(),
        triangles: mesh.view().triangle_count() as u64,
    };
    Ok((shape, bounds.min))
}

fn part(node: &Node, parent: Option<usize>, uses: &ShapeUses) -> Part {
    let mut frames = BTreeSet::from([0]);
    frames.extend(node.keys.iter().map(|key| key.frame));
    frames.extend(node.shape_keys().iter().map(|key| key.frame));
    let mut part = Part::default();
    part.name = node.name().nfc().collect();
    part.parent = parent;
    // Adding zero turns −0 into 0.
    part.pivot = TO_PACK.apply(node.pivot().unwrap_or_default()).map(|c| c + 0.0);
    part.keys = frames.into_iter().map(|frame| key(node, frame, uses)).collect();
    part.keys.dedup_by(|a, b| a.placement() == b.placement() && a.shape == b.shape && a.offset == b.offset);
    let is_bare = node.children().is_empty() && part.keys.iter().all(|key| key.shape.is_none());
    part.attachment = parent.is_some() && is_bare && !part.name.is_empty();
    part
}

fn key(node: &Node, frame: u32, uses: &ShapeUses) -> PartKey {
    let placement = Placement::from(TO_PACK) * node.placement_at(frame) * TO_PACK.inverse().into();
    let mut key = PartKey::default();
    key.frame = frame;
    key.rotation = placement.rotation.rows();
    key.translation = placement.translation;
    if let Some(shape) = node.model_at(frame).and_then(|model| uses.get(&model)?.as_ref()) {
        key.shape = Some(shape.name.clone());
        key.offset = shape.offset;
    }
    key
}

fn clip(source: voxcade_voxel::Clip) -> ModelClip {
    let mut clip = ModelClip::default();
    clip.name = source.name.nfc().collect();
    clip.first = source.first;
    clip.last = source.last;
    clip.fps = source.fps;
    clip.looping = source.looping;
    clip
}

/// Keys for a clip that the scene does not have are left out.
fn add_rig(model: &mut Model, scene: &Scene, nodes: &[(&Node, Option<usize>)]) {
    model.rig_clips = scene.rig_clips();
    let names: BTreeSet<&String> = model.rig_clips.iter().map(|clip| &clip.name).collect();
    for (part, (node, _)) in model.parts.iter_mut().zip(nodes) {
        for (clip, track) in node.tracks() {
            if names.contains(&clip) {
                part.tracks.insert(clip.nfc().collect(), track.turned(TO_PACK));
            }
        }
    }
    for clip in &mut model.rig_clips {
        clip.name = clip.name.nfc().collect();
        for event in &mut clip.events {
            event.name = event.name.nfc().collect();
        }
    }
}
