//! What a renderer needs of one tick, apart from the world.

use voxcade_defs::components::{MeshRenderer, Sprite, Text};
use voxcade_defs::{EntityId, Shared};

use crate::camera::CameraView;
use crate::entities::Entities;
use crate::lights::Lights;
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

impl ModelView {
    pub(crate) fn of(entities: &Entities, id: EntityId, renderer: &MeshRenderer) -> Self {
        let carved = carved(entities, id).cloned().unwrap_or_default();
        let clip_speed = entities.tables.animation.get(id).map_or(0.0, |animation| animation.speed);
        Self { id, pose: entities.pose(id), renderer: renderer.clone(), carved, clip_speed }
    }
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

/// One tick, as it looks.
#[derive(Clone, Default)]
pub struct View {
    /// The one that is in use.
    pub camera: CameraView,
    /// The same for a player who wants no camera to glide.
    pub steady_camera: CameraView,
    /// The lights and atmospheres.
    pub lights: Lights,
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
                self.models.push(ModelView::of(entities, id, renderer));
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
        self.steady_camera = CameraView::steady(world);
        self.lights.capture(entities);
    }
}
