//! MagicaVoxel's `.vox`. The voxel crate has the bytes; this turns a baked model back into a scene, with
//! its parts, pivots, frames, clips and rig.

use std::array::from_fn;
use std::collections::HashMap;
use std::path::Path;

use voxcade_pack::{Error, Part, PartKey, Placement, Rotation};
use voxcade_voxel::{
    Bounds, Cell, Clip, Grid, Key, MAX_SIDE, Model, Node, NodeContent, Scene, ShapeKey, Voxel, vox,
};

use super::baked::{BakedModel, ExportError, Files};
use super::error::ReadError;

pub fn recognizes(bytes: &[u8]) -> bool {
    bytes.starts_with(b"VOX ")
}

pub fn read(bytes: &[u8]) -> Result<vox::Loaded, ReadError> {
    Ok(vox::read(bytes)?)
}

pub fn write(source: &BakedModel, out: &Path) -> Result<Files, ExportError> {
    write_as(vox::write, source, out)
}

/// Writes a baked model through any writer of scenes.
pub fn write_as(
    write_scene: fn(&Scene) -> Vec<u8>,
    source: &BakedModel,
    out: &Path,
) -> Result<Files, ExportError> {
    let mut scene = Scene::default();
    for color in 1..=255 {
        scene.set_swatch(color, source.palette[color]);
    }
    let mut models = SceneModels::default();
    let mut nodes = Vec::new();
    for part in &source.model.parts {
        nodes.push(node(source, part, &mut models)?);
    }
    scene.models = models.into_list();
    // Parents come first, so each node is whole by the time that it is taken from the end.
    while let Some(node) = nodes.pop() {
        let Some(parent) = source.model.parts[nodes.len()].parent else {
            scene.root = node;
            continue;
        };
        let NodeContent::Group(children) = &mut nodes[parent].content else {
            return Err(Error::Damaged("a part has both voxels and children".to_owned()).into());
        };
        children.insert(0, node);
    }
    let mut clips = Vec::new();
    for clip in &source.model.clips {
        clips.push(Clip::new(&clip.name, clip.first, clip.last, clip.fps, clip.looping));
    }
    scene.set_clips(&clips);
    scene.set_durations(&source.model.durations);
    scene.set_rig_clips(&source.model.rig_clips);
    scene.set_frame_count(source.model.frames);
    Ok(vec![(out.to_owned(), write_scene(&scene))])
}

/// The models of a scene, each once.
#[derive(Default)]
pub struct SceneModels {
    list: Vec<Model>,
    indices: HashMap<([u32; 3], Vec<Voxel>), usize>,
}

impl SceneModels {
    pub fn into_list(self) -> Vec<Model> {
        self.list
    }

    pub fn index_of(&mut self, size: [u32; 3], voxels: Vec<Voxel>) -> usize {
        *self.indices.entry((size, voxels)).or_insert_with_key(|(_, voxels)| {
            self.list.push(Model { size, voxels: voxels.clone() });
            self.list.len() - 1
        })
    }
}

fn to_vox() -> Placement {
    Rotation::Z_UP_TO_Y_UP.inverse().into()
}

/// What a key shows, in its part's space with Z up.
fn cells(source: &BakedModel, key: &PartKey) -> Result<Vec<(Cell, u8)>, Error> {
    let Some(name) = &key.shape else { return Ok(Vec::new()) };
    let shape = source.pack.shape(name)?;
    let placement = to_vox() * Placement::at(key.offset);
    let grid = Grid::from_runs(shape.size, shape.runs);
    Ok(grid.voxels().map(|voxel| (placement.cell(voxel.cell()), voxel.color)).collect())
}

fn node(source: &BakedModel, part: &Part, models: &mut SceneModels) -> Result<Node, ExportError> {
    let frames: Vec<_> = part.keys.iter().map(|key| cells(source, key)).collect::<Result<_, _>>()?;
    let bounds = Bounds::around(frames.iter().flatten().map(|(cell, _)| *cell));
    let low = bounds.map_or([0; 3], |bounds| bounds.min);
    let size = bounds.map_or([1; 3], |bounds| bounds.size());
    if size.iter().any(|&side| side as usize > MAX_SIDE) {
        return Err(ExportError::PartTooWide(part.name.clone()));
    }
    let mut node = Node::group(Vec::new());
    if bounds.is_some() || part.attachment {
        let voxel = |(cell, color): (Cell, u8)| Voxel {
            position: from_fn(|axis| (cell[axis] - low[axis]) as u8),
            color,
        };
        let mut keys = Vec::new();
        for (key, cells) in part.keys.iter().zip(frames) {
            let model = models.index_of(size.map(|side| side as u32), cells.into_iter().map(voxel).collect());
            keys.push(ShapeKey { frame: key.frame, model, ..ShapeKey::default() });
        }
        node.content = NodeContent::Shape(keys);
    }
    // A node's origin is the middle of its model, so the node moves there and its pivot moves back.
    let to_middle = Placement::at(from_fn(|axis| low[axis] + size[axis] / 2));
    node.keys.clear();
    for key in &part.keys {
        let placement = to_vox() * key.placement() * to_vox().inverse() * to_middle;
        node.keys.push(Key { frame: key.frame, placement, ..Key::default() });
    }
    node.set_name(&part.name);
    let pivot = to_middle.inverse().point(to_vox().point(part.pivot));
    // A root that has any pivot, even at zero, has the model's origin there.
    let has_pivot = match part.parent {
        None if part.keys[0].placement().point(part.pivot) == source.model.origin => true,
        None if part.tracks.is_empty() => false,
        _ => pivot != [0.0; 3],
    };
    for (clip, track) in &part.tracks {
        node.set_track(clip, &track.turned(to_vox().rotation));
    }
    node.set_pivot(has_pivot.then_some(pivot));
    if part.attachment {
        node.mark_attachment();
    }
    Ok(node)
}
