//! A baked model back to a `.vox` file, with its parts, pivots, frames and clips.

use std::array::from_fn;
use std::collections::HashMap;

use voxcade_pack::{Error, Part, Placement, Rotation};
use voxcade_voxel::{Bounds, Cell, Clip, Content, Grid, Key, Model, Node, Scene, ShapeKey, Voxel, vox};

use super::Source;

pub fn export(source: &Source) -> Result<Vec<u8>, Error> {
    let (mut scene, mut known) = (Scene::default(), HashMap::new());
    (1..=255).for_each(|color| scene.set_swatch(color, source.palette[color]));
    let mut nodes = source
        .model
        .parts
        .iter()
        .map(|part| node(source, part, &mut scene.models, &mut known))
        .collect::<Result<Vec<_>, _>>()?;
    // Parents come first, so each node is whole by the time that it is taken from the end.
    while let Some(node) = nodes.pop() {
        match source.model.parts[nodes.len()].parent.map(|parent| &mut nodes[parent].content) {
            Some(Content::Group(children)) => children.insert(0, node),
            Some(Content::Shape(_)) => {
                return Err(Error::Damaged("a part has both voxels and children".to_owned()));
            }
            None => scene.root = node,
        }
    }
    let clips = source
        .model
        .clips
        .iter()
        .map(|clip| Clip::new(&clip.name, clip.first, clip.last, clip.fps, clip.looping));
    scene.set_clips(&clips.collect::<Vec<_>>());
    scene.set_frame_count(source.model.frames);
    Ok(vox::write(&scene))
}

fn node(
    source: &Source,
    part: &Part,
    models: &mut Vec<Model>,
    known: &mut HashMap<([u32; 3], Vec<Voxel>), usize>,
) -> Result<Node, Error> {
    let to_vox = Placement::from(Rotation::Z_UP_TO_Y_UP.inverse());
    let mut frames: Vec<Vec<(Cell, u8)>> = Vec::new();
    for key in &part.keys {
        let shape = key.shape.as_ref().map(|name| source.pack.shape(name)).transpose()?;
        let (grid, placement) = (
            shape.map(|shape| Grid::from_runs(shape.size, shape.runs)).unwrap_or_default(),
            to_vox * Placement::at(key.offset),
        );
        frames.push(grid.voxels().map(|voxel| (placement.cell(voxel.cell()), voxel.color)).collect());
    }
    let bounds = Bounds::around(frames.iter().flatten().map(|(cell, _)| *cell));
    let (low, size) = bounds.map_or(([0; 3], [1; 3]), |bounds| (bounds.min, bounds.size()));
    // A node's origin is the middle of its model, so the node moves there and its pivot moves back.
    let middle: Cell = from_fn(|axis| low[axis] + size[axis] / 2);
    let mut node = Node::group(Vec::new());
    if bounds.is_some() || part.attachment {
        let keys = part.keys.iter().zip(frames).map(|(key, cells)| {
            let voxels = cells.into_iter().map(|(cell, color)| Voxel {
                position: from_fn(|axis| (cell[axis] - low[axis]) as u8),
                color,
            });
            let model = *known.entry((size.map(|side| side as u32), voxels.collect())).or_insert_with_key(
                |(size, voxels)| {
                    models.push(Model { size: *size, voxels: voxels.clone() });
                    models.len() - 1
                },
            );
            ShapeKey { frame: key.frame, model, ..ShapeKey::default() }
        });
        node.content = Content::Shape(keys.collect());
    }
    let placement =
        |key: &voxcade_pack::PartKey| to_vox * key.placement() * to_vox.inverse() * Placement::at(middle);
    node.keys = part
        .keys
        .iter()
        .map(|key| Key { frame: key.frame, placement: placement(key), ..Key::default() })
        .collect();
    node.set_name(&part.name);
    // A root that has any pivot, even at zero, has the model's origin there.
    let is_chosen = |pivot: &[f32; 3]| match part.parent {
        None => part.keys[0].placement().point(part.pivot) == source.model.origin,
        Some(_) => *pivot != [0.0; 3],
    };
    node.set_pivot(Some(Placement::at(middle).inverse().point(to_vox.point(part.pivot))).filter(is_chosen));
    if part.attachment {
        node.mark_attachment();
    }
    Ok(node)
}
