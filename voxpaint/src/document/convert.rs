//! Between a document and the scene of a `.vox` file.
//!
//! A file puts a node's origin at the middle of its model. A canvas that has grown has another middle,
//! so the node is saved moved to there, with its pivot moved back by as much.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use voxcade_voxel::{Bounds, Cell, CellMap, Content, MAX_SIDE, Model, Node, Placement, Scene, Voxel};

use super::{Cel, Document, place_always, visit};

/// A cel, and the corner and size that it is saved with.
type Saved = (usize, Cell, [u32; 3]);

fn middle(corner: Cell, size: [u32; 3]) -> Cell {
    from_fn(|axis| corner[axis] + (size[axis] / 2) as i32)
}

impl From<Scene> for Document {
    fn from(mut scene: Scene) -> Self {
        let cel = |model: Model| {
            let (corner, placement) = (model.corner(), Placement::at(model.corner()));
            let cells =
                model.voxels.iter().map(|voxel| (placement.cell(voxel.cell()), voxel.color)).collect();
            Arc::new(Cel { cells, corner, size: model.size, copy_of: None })
        };
        let cels: Vec<_> = std::mem::take(&mut scene.models).into_iter().map(cel).collect();
        let mut is_spare = vec![true; cels.len()];
        scene.root.descendants().flat_map(Node::shape_keys).for_each(|key| is_spare[key.model] = false);
        let spare = (0..cels.len()).filter(|&cel| is_spare[cel]).collect();
        Self { scene: Arc::new(scene), cels, selection: CellMap::default(), spare }
    }
}

impl Document {
    /// The scene to save.
    pub fn to_scene(&self) -> Scene {
        let mut scene = (*self.scene).clone();
        let own = |cel: usize| (cel, self.cels[cel].corner, self.cels[cel].size);
        let mut boxes = Vec::new();
        visit(&mut scene.root, &mut |node| {
            let common = self.common_box(node);
            let saved = node
                .shape_keys()
                .iter()
                .map(|key| common.map_or(own(key.model), |(corner, size)| (key.model, corner, size)));
            boxes.push(saved.collect::<Vec<Saved>>());
            if let Some((corner, size)) = common {
                move_origin(node, middle(corner, size));
            }
        });
        let mut models: BTreeMap<Saved, usize> = boxes
            .iter()
            .flatten()
            .copied()
            .chain(self.spare.iter().map(|&cel| own(cel)))
            .map(|saved| (saved, 0))
            .collect();
        for (&(cel, corner, size), index) in &mut models {
            let voxel = |(cell, color): (Cell, u8)| Voxel {
                position: from_fn(|axis| (cell[axis] - corner[axis]) as u8),
                color,
            };
            *index = scene.models.len();
            let mut voxels: Vec<_> = self.cels[cel].cells.iter().map(voxel).collect();
            // The order of the cells depends on where the canvas lies, which opening the file changes.
            voxels.sort_by_key(|&Voxel { position: [x, y, z], .. }| u32::from_le_bytes([x, y, z, 0]));
            scene.models.push(Model { size, voxels });
        }
        let mut boxes = boxes.into_iter();
        visit(&mut scene.root, &mut |node| {
            if let (Some(saved), Content::Shape(keys)) = (boxes.next(), &mut node.content) {
                keys.iter_mut().zip(saved).for_each(|(key, saved)| key.model = models[&saved]);
            }
        });
        scene
    }

    /// One box for all of a node's cels, unless each can be saved with its own canvas as it is.
    fn common_box(&self, node: &Node) -> Option<(Cell, [u32; 3])> {
        let cels = || node.shape_keys().iter().map(|key| &self.cels[key.model]);
        let is_small = |size: [u32; 3]| size.iter().all(|&side| side as usize <= MAX_SIDE);
        let reach = |cel: &Cel| {
            cel.cells
                .bounds()
                .map_or([0; 3], |bounds| from_fn(|axis| (bounds.max[axis] - cel.corner[axis] + 1) as u32))
        };
        if cels()
            .all(|cel| middle(cel.corner, cel.size) == [0; 3] && (is_small(cel.size) || is_small(reach(cel))))
        {
            return None;
        }
        let sides = |bounds: &Bounds| bounds.size().map(|side| side as u32);
        let canvas =
            cels().map(|cel| cel.canvas()).reduce(Bounds::union).filter(|canvas| is_small(sides(canvas)));
        let bounds = canvas
            .or_else(|| cels().filter_map(|cel| cel.cells.bounds()).reduce(Bounds::union))
            .unwrap_or(Bounds::between([0; 3], [0; 3]));
        Some((bounds.min, sides(&bounds)))
    }
}

fn move_origin(node: &mut Node, to: Cell) {
    if to != [0; 3] {
        place_always(&mut node.keys, |own| own * Placement::at(to));
        node.set_pivot(Some(Placement::at(to).inverse().point(node.pivot().unwrap_or_default())));
    }
}
