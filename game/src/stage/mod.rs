//! From a world to a frame for the renderer.

mod hud;
mod library;
mod scene;

pub use hud::Caption;
use library::Library;
use voxcade_defs::EntityId;
use voxcade_render::{Frame, GpuAtlas, Renderer};
use voxcade_sim::{Effects, Pose, View, World};

/// A thing that moves further than this in a tick has jumped, and is not shown on its way.
const JUMP: f32 = 3.0;

/// The last two ticks as they look, with their effects. It needs no GPU.
#[derive(Default)]
pub struct Show {
    view: View,
    /// By slot, where each entity was a tick earlier.
    earlier: Vec<(EntityId, Pose)>,
    effects: Effects,
}

impl Show {
    pub fn new(world: &World) -> Self {
        let mut show = Self::default();
        world.view(&mut show.view);
        show
    }

    /// Follows a tick that the world has just made.
    pub fn step(&mut self, world: &World) {
        let View { camera, models, sprites, .. } = &self.view;
        self.earlier.clear();
        let poses = models
            .iter()
            .map(|model| (model.id, model.pose))
            .chain(sprites.iter().map(|sprite| (sprite.id, sprite.pose)));
        for (id, pose) in poses.chain([(camera.id, camera.pose)]).filter(|(id, _)| *id != EntityId::default())
        {
            self.earlier.resize(self.earlier.len().max(id.index as usize + 1), Default::default());
            self.earlier[id.index as usize] = (id, pose);
        }
        world.view(&mut self.view);
        self.effects.step(world);
    }

    /// Where an entity is when `share` of the last tick has passed.
    fn pose(&self, id: EntityId, now: &Pose, share: f32) -> Pose {
        let earlier = self.earlier.get(id.index as usize).filter(|(other, pose)| {
            *other == id && id.generation > 0 && pose.position.distance(now.position) < JUMP
        });
        earlier.map_or(*now, |(_, pose)| pose.blend(now, share))
    }
}

/// A renderer, with the meshes and atlases that it has been given.
pub struct Stage {
    pub renderer: Renderer,
    pub frame: Frame,
    library: Library,
    white: GpuAtlas,
}

impl Stage {
    pub fn new(renderer: Renderer) -> Self {
        Self {
            white: renderer.atlas([1, 1], &[[255; 4]]),
            renderer,
            frame: Frame::default(),
            library: Library::default(),
        }
    }

    /// Fills the frame with the world as it is when `share` of its last tick has passed.
    pub fn compose(
        &mut self,
        world: &World,
        show: &Show,
        share: f32,
        caption: Option<Caption>,
        size: [u32; 2],
    ) {
        self.frame.clear();
        let size = glam::UVec2::from(size).as_vec2();
        scene::compose(self, world, show, share, size.x / size.y);
        hud::compose(self, world, show, caption, size);
        self.library.forget_unused_damage();
    }
}
