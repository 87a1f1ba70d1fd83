//! What the viewport shows of a document, in a form that another thread can trace.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, IVec3, Mat4};
use voxcade_trace::{Instance, Model};
use voxcade_voxel::{Bounds, Grid, Palette, Placement, Rotation, Run};

use crate::document::Cel;
use crate::editor::Editor;

/// It shares the document's voxels, so it is quick to take and to compare. Y is up, as the tracer has it.
#[derive(Clone, PartialEq)]
pub struct Figure {
    palette: Palette,
    parts: Vec<Part>,
    /// Where the model stands at rest.
    floor: f32,
}

#[derive(Clone)]
struct Part {
    cel: Arc<Cel>,
    /// The cells that the slice view leaves.
    clip: Option<Bounds>,
    transform: Affine3A,
}

impl PartialEq for Part {
    /// A cel that is shared is copied before it is changed, so one address means the same voxels.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.cel, &other.cel) && self.clip == other.clip && self.transform == other.transform
    }
}

fn affine(placement: Placement) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array_2d(&placement.columns()))
}

impl Figure {
    /// At the present frame, in the pose at the playhead.
    pub fn of(editor: &Editor) -> Self {
        let document = &editor.document;
        let y_up = affine(Rotation::Z_UP_TO_Y_UP.into());
        let visible = editor.visible_cells();
        let shown = editor.pose().applied_to(editor.shown_parts(editor.frame));
        let parts = shown.into_iter().map(|part| Part {
            cel: document.cels[part.cel].clone(),
            clip: visible.map(|visible| part.placement.inverse().bounds(visible)),
            transform: y_up * part.deformation * affine(part.placement),
        });
        let floor = document.bounds(&[], editor.frame).map_or(0.0, |bounds| bounds.min[2] as f32);
        Self { palette: document.scene.palette(), parts: parts.collect(), floor }
    }

    /// Gives `work` the voxels, and the height of the ground under them.
    pub(super) fn with_model<T>(&self, work: impl FnOnce(&Model, f32) -> T) -> T {
        let mut shapes: Vec<(Vec<Run>, IVec3)> = Vec::new();
        let mut indices = BTreeMap::new();
        let mut instances = Vec::new();
        for part in &self.parts {
            let key = (Arc::as_ptr(&part.cel), part.clip.map(|clip| [clip.min, clip.max]));
            let shape = *indices.entry(key).or_insert_with(|| {
                shapes.push(part.runs());
                shapes.len() - 1
            });
            let corner = Affine3A::from_translation(shapes[shape].1.as_vec3());
            instances.push(Instance { shape, transform: part.transform * corner });
        }
        let shapes = shapes.iter().map(|(runs, _)| &runs[..]).collect();
        let model = Model { palette: &self.palette, shapes, instances };
        work(&model, model.corners().map(|corner| corner.y).fold(self.floor, f32::min))
    }
}

impl Part {
    /// With the cell that they count from.
    fn runs(&self) -> (Vec<Run>, IVec3) {
        let cells = &self.cel.cells;
        let grid = self.clip.or(cells.rough_bounds()).and_then(|bounds| Grid::around(cells.within(bounds)));
        grid.map(|(grid, corner)| (grid.runs(), corner.into())).unwrap_or_default()
    }
}
