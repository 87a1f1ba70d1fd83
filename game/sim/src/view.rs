//! What a renderer needs of one tick, apart from the world.

use glam::Vec3;
use voxcade_defs::components::{Camera, MeshRenderer, Sprite, Text};
use voxcade_defs::{EntityId, Shared};

use crate::{Pose, World};

/// A model to draw.
#[derive(Clone)]
pub struct ModelView {
    /// Whose it is.
    pub id: EntityId,
    /// Where.
    pub pose: Pose,
    /// How.
    pub renderer: MeshRenderer,
    /// The cells that are gone from it.
    pub carved: Shared<u32>,
}

/// A sprite to draw.
#[derive(Clone)]
pub struct SpriteView {
    /// Whose it is.
    pub id: EntityId,
    /// Where.
    pub pose: Pose,
    /// How.
    pub sprite: Sprite,
}

/// Text to draw.
#[derive(Clone)]
pub struct TextView {
    /// Where.
    pub pose: Pose,
    /// What and how.
    pub text: Text,
}

/// The camera.
#[derive(Clone, Default)]
pub struct CameraView {
    /// Whose it is; no entity's if it is the built-in one.
    pub id: EntityId,
    /// Where.
    pub pose: Pose,
    /// Its lens.
    pub camera: Camera,
}

/// One tick, as it looks.
#[derive(Clone, Default)]
pub struct View {
    /// The camera.
    pub camera: CameraView,
    /// The visible models.
    pub models: Vec<ModelView>,
    /// The visible sprites.
    pub sprites: Vec<SpriteView>,
    /// The visible text.
    pub texts: Vec<TextView>,
}

impl World {
    /// Fills `view` with the present tick.
    pub fn view(&self, view: &mut View) {
        // A player that cannot be hit yet blinks.
        let blinks = |id: EntityId| {
            self.progress.tick % 12 < 4
                && self.tables.player_control.get(id).is_some_and(|player| player.safe > 0.0)
        };
        let models = self
            .tables
            .mesh_renderer
            .iter()
            .filter(|&(id, renderer)| renderer.visible && self.is_active(id) && !blinks(id));
        view.models.clear();
        view.models.extend(models.map(|(id, renderer)| ModelView {
            id,
            pose: self.pose(id),
            renderer: renderer.clone(),
            carved: self.carved(id).cloned().unwrap_or_default(),
        }));
        let sprites = self.tables.sprite.iter().filter(|&(id, sprite)| sprite.visible && self.is_active(id));
        view.sprites.clear();
        view.sprites.extend(sprites.map(|(id, sprite)| SpriteView {
            id,
            pose: self.pose(id),
            sprite: sprite.clone(),
        }));
        let texts = self.tables.text.iter().filter(|&(id, _)| self.is_active(id));
        view.texts.clear();
        view.texts.extend(texts.map(|(id, text)| TextView { pose: self.pose(id), text: text.clone() }));
        view.camera = self.camera();
    }

    /// The camera that is in use.
    pub fn camera(&self) -> CameraView {
        let cued = self.named(&self.progress.camera).next();
        let chosen = cued.or_else(|| {
            self.tables.camera.iter().max_by(|a, b| a.1.priority.total_cmp(&b.1.priority)).map(|(id, _)| id)
        });
        let camera = chosen.and_then(|id| self.tables.camera.get(id)).cloned().unwrap_or_default();
        let overhead = || {
            let rotation = glam::Quat::from_rotation_x((-62f32).to_radians());
            let depth = self.half_field().y.max(self.half_field().x * 0.75);
            Pose { rotation, ..Pose::at(rotation * Vec3::Z * depth * 3.2 + Vec3::Z * depth * 0.1) }
        };
        CameraView {
            id: chosen.unwrap_or_default(),
            pose: chosen.map_or_else(overhead, |id| self.pose(id)),
            camera,
        }
    }
}
