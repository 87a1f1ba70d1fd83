//! Which camera a world is seen through.

use glam::{Quat, Vec2, Vec3};
use voxcade_defs::EntityId;
use voxcade_defs::components::{Blend, Camera};

use crate::blend;
use crate::space::Pose;
use crate::world::World;

/// A camera to look through.
#[derive(Clone, Default)]
pub struct CameraView {
    /// Whose it is; no entity's if it is the built-in one. While one blends in, it is still the one beneath.
    pub id: EntityId,
    /// In world space.
    pub pose: Pose,
    /// Its lens.
    pub camera: Camera,
}

impl CameraView {
    /// The camera that is in use.
    pub fn of(world: &World) -> Self {
        Self::weighted(world, |blend| blend::weight(Some(blend)))
    }

    /// The same, but a camera that blends in to stay is cut to, and one that goes again is passed over.
    pub fn steady(world: &World) -> Self {
        Self::weighted(world, |blend| if blend.hold.is_some() { 0.0 } else { 1.0 })
    }

    /// The view that is `share` of the way to `next`.
    pub fn towards(&self, next: &Self, share: f32) -> Self {
        let mut camera = next.camera.clone();
        let between = |from: f32, to: f32| from + (to - from) * share;
        camera.field_of_view = between(self.camera.field_of_view, camera.field_of_view);
        if self.camera.orthographic_height > 0.0 && camera.orthographic_height > 0.0 {
            camera.orthographic_height = between(self.camera.orthographic_height, camera.orthographic_height);
        }
        Self { id: self.id, pose: self.pose.blend(&next.pose, share), camera }
    }

    fn weighted(world: &World, weight_of: impl Fn(&Blend) -> f32) -> Self {
        let entities = &world.entities;
        let tables = &entities.tables;
        let view_of = |id: EntityId| Self {
            id,
            pose: entities.pose(id),
            camera: tables.camera.get(id).cloned().unwrap_or_default(),
        };
        let mut rising: Vec<_> = tables.camera.iter().map(|(id, camera)| (id, camera.priority)).collect();
        rising.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        if let Some(cued) = entities.named(&world.progress.camera).next() {
            rising.retain(|&(id, _)| id != cued);
            rising.push((cued, f32::INFINITY));
        }

        let mut view = Self { pose: overhead(world.timeline.half_field()), ..Self::default() };
        for (id, _) in rising {
            match tables.blend.get(id).map(&weight_of) {
                None => view = view_of(id),
                Some(weight) if weight > 0.0 => view = view.towards(&view_of(id), weight),
                Some(_) => {}
            }
        }
        view
    }
}

/// Where the built-in camera sees the whole field from.
fn overhead(half_field: Vec2) -> Pose {
    let rotation = Quat::from_rotation_x((-62f32).to_radians());
    let depth = half_field.y.max(half_field.x * 0.75);
    Pose { rotation, ..Pose::at(rotation * Vec3::Z * depth * 3.2 + Vec3::Z * depth * 0.1) }
}
