//! From a model's instances to parts. Those that stay on the grid become one, so that a ray goes through
//! them in one march, and their glass has no seams.

use std::sync::Arc;

use glam::{Affine3A, IVec3, UVec3, Vec3};
use voxcade_voxel::{Placement, Rotation, Run};

use super::bricks::{BRICK_SIDE, Bricks};
use super::part::{Part, Volume};
use super::ray::CELL_BITS;
use super::reach::{Classes, GLASS, Plan, SOLID};
use crate::model::{Instance, MAX_BYTES, Model, TooLarge, box_around, box_of, corners_of};

/// With an empty cell on either side, a volume's cells can still be packed.
const MAX_MERGED_SIDE: f32 = ((1 << CELL_BITS) - 2) as f32;
/// Past these, it is leaner for instances to share the volumes of their shapes.
const MAX_MERGED_BRICKS: f32 = (1 << 19) as f32;
const MAX_MERGED_CELLS: u64 = 1 << 26;

struct Assembler {
    classes: Classes,
    bytes: usize,
}

/// The parts, and the point of the model that is their zero. That is its middle, where numbers are finest.
pub fn assemble(model: &Model) -> Result<(Vec<Part>, Vec3), TooLarge> {
    model.check_size()?;
    let boxes: Vec<[UVec3; 2]> = model.shapes.iter().map(|runs| box_of(runs)).collect();
    let corners = |instance: &Instance| {
        let [low, high] = boxes[instance.shape];
        corners_of(low.as_vec3(), high.as_vec3()).map(|corner| instance.transform.transform_point3(corner))
    };
    let [low, high] = box_around(model.visible_instances().flat_map(corners));
    let zero = low.midpoint(high).round();

    let on_grid = || model.visible_instances().filter(|instance| placement_of(instance).is_some());
    let [low, high] = box_around(on_grid().flat_map(corners));
    let cells_in = |[low, high]: [UVec3; 2]| u64::from((high - low).element_product());
    let cells: u64 = on_grid().map(|instance| cells_in(boxes[instance.shape])).sum();
    let merges = (1..=MAX_MERGED_CELLS).contains(&cells)
        && (high - low).max_element() <= MAX_MERGED_SIDE
        && ((high - low) / BRICK_SIDE as f32).element_product() <= MAX_MERGED_BRICKS;

    let mut classes = model.palette.0.map(|swatch| if swatch.is_glass() { GLASS } else { SOLID });
    classes[0] = 1;
    let mut assembler = Assembler { classes, bytes: 0 };
    let mut parts = Vec::new();
    if merges {
        let shapes =
            on_grid().filter_map(|instance| Some((model.shapes[instance.shape], placement_of(instance)?)));
        let volume = assembler.volume([low.as_ivec3(), high.as_ivec3()], shapes)?;
        parts.push(Part::new(volume, Affine3A::from_translation(low - zero - 1.0)));
    }
    let mut volumes: Vec<Option<Arc<Volume>>> = vec![None; model.shapes.len()];
    for instance in model.visible_instances().filter(|instance| !merges || placement_of(instance).is_none()) {
        let bounds = boxes[instance.shape].map(|corner| corner.as_ivec3());
        let volume = match &volumes[instance.shape] {
            Some(volume) => volume.clone(),
            None => assembler.volume(bounds, [(model.shapes[instance.shape], Placement::default())])?,
        };
        volumes[instance.shape] = Some(volume.clone());
        let to_shape = Affine3A::from_translation(bounds[0].as_vec3() - 1.0);
        parts.push(Part::new(volume, Affine3A::from_translation(-zero) * instance.transform * to_shape));
    }
    Ok((parts, zero))
}

/// The instance's transform, if it keeps cells on the grid.
fn placement_of(instance: &Instance) -> Option<Placement> {
    let numbers = instance.transform.to_cols_array();
    if numbers.iter().any(|number| number.fract() != 0.0 || number.abs() > (1 << 23) as f32) {
        return None;
    }
    let rows = std::array::from_fn(|row| instance.transform.matrix3.row(row).as_ivec3().to_array());
    Some(Placement {
        rotation: Rotation::from_rows(rows)?,
        translation: instance.transform.translation.as_ivec3().into(),
    })
}

impl Assembler {
    /// The volume of shapes that lie between two corners. Its cell (1, 1, 1) is at the lower one.
    fn volume<'a>(
        &mut self,
        [low, high]: [IVec3; 2],
        shapes: impl IntoIterator<Item = (&'a [Run], Placement)>,
    ) -> Result<Arc<Volume>, TooLarge> {
        let mut bricks = Bricks::new((high - low + 2).as_uvec3());
        for (runs, placement) in shapes {
            let along = IVec3::from(placement.rotation.apply([1, 0, 0]));
            for run in runs {
                let start = IVec3::from(placement.cell(run.start.map(i32::from))) - low + 1;
                for step in 0..=i32::from(run.extra) {
                    bricks.set((start + along * step).as_uvec3(), run.color);
                }
            }
        }
        let plan = Plan::new(&bricks, &self.classes);
        self.bytes += size_of_val(&bricks.stored[..]) + plan.bytes();
        if self.bytes > MAX_BYTES {
            return Err(TooLarge::Memory);
        }
        let reaches = plan.work_out();
        Ok(Arc::new(Volume { bricks, reaches }))
    }
}
