//! A rig baked to frames: each pose is laid onto the grid again, as one set of voxels.

mod resample;

use std::array::from_fn;
use std::collections::BTreeMap;

use glam::{IVec3, Vec3};
use rayon::prelude::*;
use resample::{Budget, resample};
use voxcade_pack::{Affine, MeshMode, Model, ModelPose, Pack, Placement, Rotation};
use voxcade_voxel::{
    Bounds, Cell, CellMap, Clip, FrameDurations, Grid, Key, MAX_SIDE, Node, NodeContent, Scene, ShapeKey,
    Voxel,
};

use crate::formats::{ExportError, SceneModels};
use crate::import::pack_of_scene;
use crate::takes::{Playback, Take};

/// A scene whose frames are the poses of the clips that `playback` chooses, one clip after another. It has
/// one part, the attachment points, and a clip of frames for each clip, with its events.
pub fn voxel_frames(scene: &Scene, playback: &Playback) -> Result<Scene, ExportError> {
    let pack = pack_of_scene(scene, MeshMode::Greedy, false)?;
    let frames = of_model(&pack, &pack.model("")?, playback)?;
    Ok(Scene { colors: scene.colors, materials: scene.materials.clone(), ..frames })
}

/// The same of a baked model.
pub(super) fn of_model(pack: &Pack, model: &Model, playback: &Playback) -> Result<Scene, ExportError> {
    let mut takes = playback.takes(model, Playback::FPS)?;
    if playback.time.is_some() && playback.clips.is_empty() {
        takes.truncate(1);
    }
    let moments: Vec<_> =
        takes.iter().flat_map(|take| take.moments.iter().map(move |at| (take, at))).collect();
    let budget = Budget::default();
    let frames = moments.par_iter().map(|(take, at)| cells_of(pack, model, &take.pose(model, at), &budget));
    let frames: Vec<CellMap> = frames.collect::<Result<_, _>>()?;

    let mut models = SceneModels::default();
    let mut children = shape_nodes(&frames, &mut models);
    children.extend(attachment_nodes(model, &takes));
    let mut scene = Scene { models: models.into_list(), root: Node::group(children), ..Scene::default() };
    let palette = pack.palette(&model.palette)?;
    for color in 1..=255 {
        scene.set_swatch(color, palette[color]);
    }
    scene.root.set_pivot(Some(to_vox().point(model.origin)));
    if playback.time.is_none() {
        add_clips(&mut scene, model, &takes);
    }
    scene.set_frame_count(frames.len() as u32);
    Ok(scene)
}

fn to_vox() -> Affine {
    Placement::from(Rotation::Z_UP_TO_Y_UP.inverse()).into()
}

/// With Z up. Where parts overlap, the later one wins.
fn cells_of(pack: &Pack, model: &Model, pose: &ModelPose, budget: &Budget) -> Result<CellMap, ExportError> {
    let mut cells = CellMap::default();
    for (_, name, transform) in model.posed_shapes(pose) {
        let shape = pack.shape(name)?;
        resample(&Grid::from_runs(shape.size, shape.runs), to_vox() * transform, budget, &mut cells)?;
    }
    Ok(cells)
}

/// One node, or several where the frames together span more than a model can.
fn shape_nodes(frames: &[CellMap], models: &mut SceneModels) -> Vec<Node> {
    let Some(whole) = frames.iter().filter_map(CellMap::bounds).reduce(Bounds::union) else {
        return Vec::new();
    };
    let side = MAX_SIDE as i32;
    // By the low corner of each tile, its voxels in the frames that have any.
    let mut tiles = BTreeMap::<Cell, BTreeMap<u32, Vec<Voxel>>>::new();
    for (frame, cells) in (0..).zip(frames) {
        for (cell, color) in cells.iter() {
            let within: Cell = from_fn(|axis| (cell[axis] - whole.min[axis]) % side);
            let tile = tiles.entry(from_fn(|axis| cell[axis] - within[axis])).or_default();
            tile.entry(frame).or_default().push(Voxel { position: within.map(|c| c as u8), color });
        }
    }
    let node = |(corner, mut filled): (Cell, BTreeMap<u32, Vec<Voxel>>)| {
        let size: Cell = from_fn(|axis| side.min(whole.max[axis] - corner[axis] + 1));
        let after: Vec<u32> = filled.keys().map(|frame| frame + 1).collect();
        for frame in after.into_iter().chain([0]).filter(|&frame| (frame as usize) < frames.len()) {
            filled.entry(frame).or_default();
        }
        let mut keys = Vec::new();
        for (frame, mut voxels) in filled {
            voxels.sort_unstable_by_key(|&Voxel { position: [x, y, z], .. }| [z, y, x]);
            let model = models.index_of(size.map(|side| side as u32), voxels);
            keys.push(ShapeKey { frame, model, ..ShapeKey::default() });
        }
        keys.dedup_by_key(|key| key.model);
        let mut node = Node::new(NodeContent::Shape(keys));
        node.keys[0].placement = Placement::at(from_fn(|axis| corner[axis] + size[axis] / 2));
        node
    };
    tiles.into_iter().map(node).collect()
}

/// They move by whole cells and turn by quarter turns.
fn attachment_nodes(model: &Model, takes: &[Take]) -> Vec<Node> {
    let from_vox = Affine::from(Placement::from(Rotation::Z_UP_TO_Y_UP));
    let mut nodes = Vec::new();
    for (index, part) in model.parts.iter().enumerate().filter(|(_, part)| part.attachment) {
        let mut node = Node::group(Vec::new());
        node.set_name(&part.name);
        node.mark_attachment();
        node.set_pivot(Some(to_vox().point(part.pivot)).filter(|&pivot| pivot != [0.0; 3]));
        node.keys.clear();
        nodes.push((index, node));
    }
    for (frame, pose) in (0..).zip(takes.iter().flat_map(|take| take.poses(model))) {
        let transforms = model.transforms(&pose);
        for (index, node) in &mut nodes {
            let transform = to_vox() * transforms[*index] * from_vox;
            let placement = nearest_placement(transform, node.pivot().unwrap_or_default());
            if node.keys.last().is_none_or(|last| last.placement != placement) {
                node.keys.push(Key { frame, placement, ..Key::default() });
            }
        }
    }
    nodes.into_iter().map(|(_, node)| node).collect()
}

/// The one that turns most like `transform`, and takes `point` nearest to where that does.
fn nearest_placement(transform: Affine, point: [f32; 3]) -> Placement {
    let likeness = |rotation: &Rotation| -> f32 {
        let axes = Affine::from(Placement::from(*rotation)).columns;
        (0..3).map(|axis| Vec3::from(axes[axis]).dot(transform.columns[axis].into())).sum()
    };
    let rotations = (0..128).filter_map(Rotation::from_byte).chain([Rotation::IDENTITY]);
    let rotation = rotations.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    let moved = Vec3::from(transform.point(point)) - Vec3::from(rotation.apply(point));
    let furthest = IVec3::splat(resample::MAX_COORDINATE);
    Placement { rotation, translation: moved.round().as_ivec3().clamp(-furthest, furthest).into() }
}

fn add_clips(scene: &mut Scene, model: &Model, takes: &[Take]) {
    let mut clips = Vec::new();
    let mut durations = FrameDurations::default();
    let mut first = 0;
    for take in takes {
        let fps = ((1000.0 / take.moments[0].seconds).round() / 1000.0).clamp(0.01, 1000.0);
        for (frame, moment) in (first..).zip(&take.moments) {
            if (moment.seconds * fps - 1.0).abs() > 1e-6 {
                durations.0.insert(frame, moment.seconds.max(*FrameDurations::RANGE.start()));
            }
        }
        let end = first + take.moments.len() as u32;
        clips.push(Clip::new(&take.name, first, end - 1, fps, take.looping));
        first = end;
    }
    scene.set_clips(&clips);
    scene.set_durations(&durations);
    // Only a clip of the rig can hold events, so one stays for them, without keys.
    let rig_clips = takes.iter().filter_map(|take| model.rig_clip(&take.name));
    scene.set_rig_clips(&Vec::from_iter(rig_clips.filter(|clip| !clip.events.is_empty()).cloned()));
}
