//! Between a document and the scene of a `.vox` file.
//!
//! A file puts a node's origin at the middle of its model. A canvas that has grown has another middle,
//! so the node is saved moved to there, with its pivot moved back by as much.

use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

use voxcade_voxel::{Bounds, Cell, CellMap, MAX_SIDE, Model, Node, NodeContent, Placement, Scene, Voxel};

use super::cel::{Cel, fits_a_part};
use super::keys::place_always;
use super::tree::{Document, visit};

/// The box that a cel is saved in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ModelBox {
    corner: Cell,
    size: [u32; 3],
}

impl ModelBox {
    fn of(cel: &Cel) -> Self {
        Self { corner: cel.corner, size: cel.size }
    }

    fn middle(self) -> Cell {
        from_fn(|axis| self.corner[axis] + (self.size[axis] / 2) as i32)
    }
}

/// One model of the file. Models are saved in this type's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SavedCel {
    cel: usize,
    model_box: ModelBox,
}

impl From<Scene> for Document {
    fn from(mut scene: Scene) -> Self {
        let models = std::mem::take(&mut scene.models);
        let mut document = Self {
            scene: Arc::new(scene),
            cels: models.into_iter().map(|model| Arc::new(to_cel(&model))).collect(),
            selection: CellMap::default(),
            spare_cels: Arc::default(),
        };
        let in_use = document.cels_in_use();
        document.spare_cels = (0..document.cels.len()).filter(|cel| !in_use.contains(cel)).collect();
        document
    }
}

impl Document {
    /// The scene to save.
    pub fn to_scene(&self) -> Scene {
        let mut scene = (*self.scene).clone();
        let in_own_box = |cel: usize| SavedCel { cel, model_box: ModelBox::of(&self.cels[cel]) };

        // One for each shape key, in the order that `visit` meets them.
        let mut keyed = Vec::new();
        visit(&mut scene.root, &mut |node| {
            let common = self.common_box(node);
            for key in node.shape_keys() {
                keyed.push(match common {
                    Some(model_box) => SavedCel { cel: key.model, model_box },
                    None => in_own_box(key.model),
                });
            }
            if let Some(model_box) = common {
                move_origin(node, model_box.middle());
            }
        });

        let spare = self.spare_cels.iter().map(|&cel| in_own_box(cel));
        let mut model_indices: BTreeMap<SavedCel, usize> =
            keyed.iter().copied().chain(spare).map(|saved| (saved, 0)).collect();
        for (saved, index) in &mut model_indices {
            *index = scene.models.len();
            scene.models.push(to_model(&self.cels[saved.cel], saved.model_box));
        }

        let mut keyed = keyed.iter();
        visit(&mut scene.root, &mut |node| {
            if let NodeContent::Shape(keys) = &mut node.content {
                for (key, saved) in keys.iter_mut().zip(&mut keyed) {
                    key.model = model_indices[saved];
                }
            }
        });
        scene
    }

    /// One box for all of a node's cels, unless each can be saved with its own canvas as it is.
    fn common_box(&self, node: &Node) -> Option<ModelBox> {
        let cels = || node.shape_keys().iter().map(|key| &*self.cels[key.model]);
        if cels().all(can_keep_its_canvas) {
            return None;
        }
        let canvas = cels().map(Cel::canvas).reduce(Bounds::union)?;
        let bounds = if fits_a_part(canvas) {
            canvas
        } else {
            let filled = cels().filter_map(|cel| cel.cells.bounds()).reduce(Bounds::union);
            filled.unwrap_or(Bounds::between([0; 3], [0; 3]))
        };
        Some(ModelBox { corner: bounds.min, size: bounds.size().map(|side| side as u32) })
    }
}

/// A file may state a canvas larger than a part, as long as a byte can count to each voxel from its corner.
fn can_keep_its_canvas(cel: &Cel) -> bool {
    if ModelBox::of(cel).middle() != [0; 3] {
        return false;
    }
    cel.size.iter().all(|&side| side as usize <= MAX_SIDE)
        || cel.cells.bounds().is_none_or(|filled| fits_a_part(Bounds { min: cel.corner, max: filled.max }))
}

fn to_cel(model: &Model) -> Cel {
    let corner = model.corner();
    let placement = Placement::at(corner);
    let cells = model.voxels.iter().map(|voxel| (placement.cell(voxel.cell()), voxel.color)).collect();
    Cel { cells, corner, size: model.size, copy_of: None }
}

fn to_model(cel: &Cel, model_box: ModelBox) -> Model {
    let mut voxels = Vec::with_capacity(cel.cells.count());
    for (cell, color) in cel.cells.iter() {
        let position = from_fn(|axis| (cell[axis] - model_box.corner[axis]) as u8);
        voxels.push(Voxel { position, color });
    }
    // The order of the cells depends on where the canvas lies, which opening the file changes.
    voxels.sort_by_key(|&Voxel { position: [x, y, z], .. }| u32::from_le_bytes([x, y, z, 0]));
    Model { size: model_box.size, voxels }
}

fn move_origin(node: &mut Node, to: Cell) {
    if to == [0; 3] {
        return;
    }
    let shift = Placement::at(to);
    place_always(&mut node.keys, |own| own * shift);
    let pivot = node.pivot().unwrap_or_default();
    node.set_pivot(Some(shift.inverse().point(pivot)));
}
