//! The models that debris lands on.

use std::sync::Arc;

use glam::{Affine3A, Vec3};
use voxcade_defs::{EntityId, Name};
use voxcade_voxel::Grid;

use crate::content::Content;
use crate::entities::Entities;
use crate::space::Pose;
use crate::time::TICK;

/// Each loose voxel is tried against every one of these, so only so many count.
const MAX_MODELS: usize = 64;
/// A model that seems faster than this, in units a second, has wrapped round.
const MAX_SPEED: f32 = 120.0;

#[derive(Clone)]
struct Slab {
    id: EntityId,
    position: Vec3,
    velocity: Vec3,
    model: Name,
    frame: u32,
    /// From the world to the cells of the model's collider.
    to_cells: Affine3A,
    /// The corners of the box around it, in the world.
    low: Vec3,
    high: Vec3,
}

/// Those with `catchesDebris`, as they are in the latest tick.
#[derive(Clone, Default)]
pub struct Ground {
    slabs: Vec<Slab>,
    content: Arc<Content>,
}

/// The ground with its voxels looked up.
pub struct Floor<'a> {
    slabs: Vec<(&'a Slab, &'a Grid)>,
    top: f32,
}

impl Ground {
    pub fn follow(&mut self, entities: &Entities) {
        let before = std::mem::take(&mut self.slabs);
        self.content = entities.content.clone();
        let renderers = entities.tables.mesh_renderer.iter();
        let catching =
            renderers.filter(|&(id, own)| own.catches_debris && own.visible && entities.is_active(id));
        for (id, renderer) in catching.take(MAX_MODELS) {
            let Some(info) = self.content.model(&renderer.mesh) else { continue };
            let collider = info.collider();
            let pose = entities.pose(id);
            let size = renderer.voxel_size;
            let cells = pose.then(Pose { scale: size, ..Pose::at(collider.corner * size) }).matrix();
            let half = Vec3::from(collider.solid.size().map(|side| side as f32)) / 2.0;
            let middle = cells.transform_point3(half);
            let reach = cells.abs().transform_vector3(half);
            let mut velocity = Vec3::ZERO;
            if let Some(earlier) = before.iter().find(|earlier| earlier.id == id) {
                let seen = (pose.position - earlier.position) / TICK;
                velocity = if seen.length() < MAX_SPEED { seen } else { earlier.velocity };
            }
            self.slabs.push(Slab {
                id,
                position: pose.position,
                velocity,
                model: (*renderer.mesh).clone(),
                frame: renderer.frame,
                to_cells: Affine3A::from_mat4(cells).inverse(),
                low: middle - reach,
                high: middle + reach,
            });
        }
    }

    pub fn floor(&self) -> Floor<'_> {
        let mut floor = Floor { slabs: Vec::new(), top: f32::NEG_INFINITY };
        for slab in &self.slabs {
            if let Some(info) = self.content.model(&slab.model) {
                floor.slabs.push((slab, info.voxels_at(slab.frame)));
                floor.top = floor.top.max(slab.high.y);
            }
        }
        floor
    }
}

impl Floor<'_> {
    /// The velocity of the model that has a voxel at `point`, if one has.
    pub fn at(&self, point: Vec3) -> Option<Vec3> {
        if point.y > self.top {
            return None;
        }
        let has_voxel = |(slab, voxels): &&(&Slab, &Grid)| {
            point.cmpge(slab.low).all()
                && point.cmple(slab.high).all()
                && voxels.get(slab.to_cells.transform_point3(point).floor().as_ivec3().to_array()) != 0
        };
        self.slabs.iter().find(has_voxel).map(|(slab, _)| slab.velocity)
    }
}
