//! An entity's voxels as shots meet them: upright columns in the rest pose, and one by one under a rig.

use glam::{Affine3A, IVec3, Vec2, Vec3};
use voxcade_defs::components::MeshRenderer;
use voxcade_defs::{EntityId, Shared};
use voxcade_voxel::Grid;

use crate::content::{Limbs, ModelInfo, SeenVoxel, VoxelCollider};
use crate::cue::{Cue, Scatter};
use crate::entities::Entities;
use crate::space::{Pose, first_touch};

/// How far a column reaches from its middle, in cells.
const COLUMN_RADIUS: f32 = 0.62;
/// A burst of a larger model shows only some of its voxels, enlarged.
const MAX_DEBRIS: usize = 6000;

/// An entity's model, as it is now.
pub struct Solid<'a> {
    pub info: &'a ModelInfo,
    pub collider: &'a VoxelCollider,
    pub frame: &'a Grid,
    pub carved: &'a [u32],
    /// From the collider's cells to the world.
    pub pose: Pose,
    posed: Option<Posed<'a>>,
}

/// Where a rig has put the parts.
struct Posed<'a> {
    limbs: &'a Limbs,
    /// For each part, within the collider's cells.
    deformations: Vec<Affine3A>,
}

struct Column {
    x: i32,
    z: i32,
    middle: Vec2,
}

/// The cells that are gone from the model that an entity shows now.
pub fn carved(entities: &Entities, id: EntityId) -> Option<&Shared<u32>> {
    let destructible = entities.tables.destructible.get(id)?;
    let renderer = entities.tables.mesh_renderer.get(id)?;
    (destructible.model == *renderer.mesh).then_some(&destructible.carved)
}

impl<'a> Solid<'a> {
    pub fn of(entities: &'a Entities, id: EntityId) -> Option<Self> {
        let (renderer, info) = entities.model_of(id)?;
        Some(Self::new(info, renderer, carved(entities, id).map_or(&[], |carved| carved), entities.pose(id)))
    }

    pub fn new(info: &'a ModelInfo, renderer: &MeshRenderer, carved: &'a [u32], pose: Pose) -> Self {
        let collider = info.collider();
        let cells = Pose { scale: renderer.voxel_size, ..Pose::at(collider.corner * renderer.voxel_size) };
        let mut deformations = Vec::new();
        info.pose_parts(renderer, 0.0, &mut deformations);
        let posed = (!deformations.is_empty()).then(|| {
            let to_model = Affine3A::from_translation(collider.low());
            let to_cells = Affine3A::from_translation(-collider.low());
            let in_model = deformations.iter().map(|own| Affine3A::from_cols_array_2d(&own.columns));
            let deformations = in_model.map(|own| to_cells * own * to_model).collect();
            Posed { limbs: info.limbs_at(renderer.frame), deformations }
        });
        Self { info, collider, frame: info.voxels_at(renderer.frame), carved, pose: pose.then(cells), posed }
    }

    fn is_filled(&self, cell: [i32; 3]) -> bool {
        let Some(index) = self.frame.index(cell) else { return false };
        self.frame.cells()[index] != 0 && !VoxelCollider::is_carved(self.carved, index)
    }

    /// The columns whose middles may be within `radius` of the line from `a` to `b`.
    fn columns(&self, a: Vec2, b: Vec2, radius: f32) -> impl Iterator<Item = Column> + use<> {
        let [width, _, depth] = self.frame.size().map(|side| side as i32);
        let low = (a.min(b) - radius).as_ivec2();
        let high = (a.max(b) + radius).as_ivec2();
        let rows = low.y.max(0)..=high.y.min(depth - 1);
        rows.flat_map(move |z| {
            let row = low.x.max(0)..=high.x.min(width - 1);
            row.map(move |x| Column { x, z, middle: Vec2::new(x as f32, z as f32) + 0.5 })
        })
    }

    /// When, between 0 and 1, a circle that moves over the cells first touches a voxel, and that voxel's middle.
    pub fn first_touched(&self, from: Vec2, to: Vec2, radius: f32) -> Option<(f32, Vec2)> {
        let mut touched = Vec::new();
        if let Some(Posed { limbs, deformations }) = &self.posed {
            let visit = |SeenVoxel { cell, middle, width }| {
                if let Some(time) = first_touch(from - middle, to - middle, radius + COLUMN_RADIUS * width)
                    && self.is_filled(cell)
                {
                    touched.push((time, middle));
                }
            };
            limbs.each_over(deformations, from.min(to) - radius, from.max(to) + radius, visit);
        } else {
            let reach = radius + COLUMN_RADIUS;
            let height = self.frame.size()[1] as i32;
            for Column { x, z, middle } in self.columns(from, to, reach) {
                if let Some(time) = first_touch(from - middle, to - middle, reach)
                    && (0..height).any(|y| self.is_filled([x, y, z]))
                {
                    touched.push((time, middle));
                }
            }
        }
        let distance = |middle: &Vec2| middle.distance_squared(from);
        touched.into_iter().min_by(|(time, middle), (other_time, other_middle)| {
            time.total_cmp(other_time).then(distance(middle).total_cmp(&distance(other_middle)))
        })
    }

    /// The index of each cell, carved or not, that may be seen within `radius` of `centre`, and how far from
    /// it that is. A cell that two parts share may come twice.
    pub fn cells_around(&self, centre: Vec2, radius: f32) -> Vec<(usize, f32)> {
        let whole = &self.collider.solid;
        let mut cells = Vec::new();
        if let Some(Posed { limbs, deformations }) = &self.posed {
            limbs.each_over(deformations, centre - radius, centre + radius, |voxel| {
                if let Some(index) = whole.index(voxel.cell) {
                    cells.push((index, voxel.middle.distance(centre)));
                }
            });
            return cells;
        }
        for Column { x, z, middle } in self.columns(centre, centre, radius) {
            for index in (0..whole.size()[1] as i32).filter_map(|y| whole.index([x, y, z])) {
                if whole.cells()[index] != 0 {
                    cells.push((index, middle.distance(centre)));
                }
            }
        }
        cells
    }

    /// Where the middle of a cell is seen in the world.
    pub fn seen_at(&self, index: usize) -> Vec3 {
        let mut middle = IVec3::from(self.frame.cell(index)).as_vec3() + 0.5;
        if let Some(posed) = &self.posed
            && let Some(part) = self.collider.spans.part_at(index)
        {
            middle = posed.deformations[part].transform_point3(middle);
        }
        self.pose.point(middle)
    }

    pub fn debris(&self, cells: &[usize], scatter: Scatter, from: Vec3, push: Vec3) -> Cue {
        let stride = cells.len().div_ceil(MAX_DEBRIS).max(1);
        let mut voxels = Vec::new();
        for &index in cells.iter().step_by(stride) {
            let color = self.frame.cells()[index];
            if color != 0 {
                voxels.push((self.seen_at(index), self.info.palette[color]));
            }
        }
        Cue::Debris { voxels, size: self.pose.scale * libm::cbrtf(stride as f32), scatter, from, push }
    }
}
