//! What a renderer needs of one tick, apart from the world.

use glam::{Quat, Vec2, Vec3};
use voxcade_defs::components::{Camera, MeshRenderer, Sprite, Text};
use voxcade_defs::{EntityId, Shared};

use crate::rules::solid::carved;
use crate::space::Pose;
use crate::world::World;

/// A model to draw.
#[derive(Clone)]
pub struct ModelView {
    /// Whose it is.
    pub id: EntityId,
    /// In world space.
    pub pose: Pose,
    /// Its model, frame and tint.
    pub renderer: MeshRenderer,
    /// The cells that are gone from it.
    pub carved: Shared<u32>,
    /// Seconds of its clips that pass in a second.
    pub clip_speed: f32,
}

/// A sprite to draw.
#[derive(Clone)]
pub struct SpriteView {
    /// Whose it is.
    pub id: EntityId,
    /// In world space.
    pub pose: Pose,
    /// Its picture, frame and size.
    pub sprite: Sprite,
}

/// Text to draw.
#[derive(Clone)]
pub struct TextView {
    /// In world space.
    pub pose: Pose,
    /// What and how.
    pub text: Text,
}

/// A camera to look through.
#[derive(Clone, Default)]
pub struct CameraView {
    /// Whose it is; no entity's if it is the built-in one.
    pub id: EntityId,
    /// In world space.
    pub pose: Pose,
    /// Its lens.
    pub camera: Camera,
}

/// One tick, as it looks.
#[derive(Clone, Default)]
pub struct View {
    /// The one that is in use.
    pub camera: CameraView,
    /// The visible models.
    pub models: Vec<ModelView>,
    /// The visible sprites.
    pub sprites: Vec<SpriteView>,
    /// The visible text.
    pub texts: Vec<TextView>,
}

impl View {
    /// Becomes the present tick of `world`, in the memory that it has.
    pub fn capture(&mut self, world: &World) {
        let entities = &world.entities;
        let tables = &entities.tables;
        // A player that cannot be hit yet blinks.
        let blinks = |id: EntityId| {
            world.progress.tick % 12 < 4
                && tables.player_control.get(id).is_some_and(|player| player.safe > 0.0)
        };
        self.models.clear();
        for (id, renderer) in tables.mesh_renderer.iter() {
            if renderer.visible && entities.is_active(id) && !blinks(id) {
                let carved = carved(entities, id).cloned().unwrap_or_default();
                self.models.push(ModelView {
                    id,
                    pose: entities.pose(id),
                    renderer: renderer.clone(),
                    carved,
                    clip_speed: tables.animation.get(id).map_or(0.0, |animation| animation.speed),
                });
            }
        }
        self.sprites.clear();
        for (id, sprite) in tables.sprite.iter() {
            if sprite.visible && entities.is_active(id) {
                self.sprites.push(SpriteView { id, pose: entities.pose(id), sprite: sprite.clone() });
            }
        }
        self.texts.clear();
        for (id, text) in tables.text.iter() {
            if entities.is_active(id) {
                self.texts.push(TextView { pose: entities.pose(id), text: text.clone() });
            }
        }
        self.camera = CameraView::of(world);
    }
}

impl CameraView {
    /// The camera that is in use.
    pub fn of(world: &World) -> Self {
        let entities = &world.entities;
        let cameras = &entities.tables.camera;
        let by_priority = || cameras.iter().max_by(|(_, a), (_, b)| a.priority.total_cmp(&b.priority));
        let cued = entities.named(&world.progress.camera).next();
        match cued.or_else(|| by_priority().map(|(id, _)| id)) {
            Some(id) => {
                Self { id, pose: entities.pose(id), camera: cameras.get(id).cloned().unwrap_or_default() }
            }
            None => Self { pose: overhead(world.timeline.half_field()), ..Self::default() },
        }
    }
}

/// Where the built-in camera sees the whole field from.
fn overhead(half_field: Vec2) -> Pose {
    let rotation = Quat::from_rotation_x((-62f32).to_radians());
    let depth = half_field.y.max(half_field.x * 0.75);
    Pose { rotation, ..Pose::at(rotation * Vec3::Z * depth * 3.2 + Vec3::Z * depth * 0.1) }
}
