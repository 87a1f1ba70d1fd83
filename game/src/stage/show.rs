//! The last two ticks as they look, with their effects. It needs no GPU.

use voxcade_defs::EntityId;
use voxcade_sim::{CameraView, Effects, Pose, TICK, View, World};

/// A thing that moves further than this in a tick has jumped, and is not shown on its way.
const JUMP: f32 = 3.0;
/// Seconds that the view takes from one camera to another.
const SWOOP: f32 = 0.55;

#[derive(Default)]
pub struct Show {
    pub view: View,
    pub effects: Effects,
    /// By slot, where each entity was a tick earlier.
    earlier: Vec<(EntityId, Pose)>,
    /// The camera that the view is leaving, and the seconds since.
    left: Option<(CameraView, f32)>,
}

impl Show {
    pub fn new(world: &World) -> Self {
        let mut show = Self::default();
        show.view.capture(&world);
        show
    }

    /// Follows a tick that the world has just made.
    pub fn step(&mut self, world: &World) {
        let (View { camera, models, sprites, .. }, before) = (&self.view, self.camera(1.0, true));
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
        self.view.capture(&world);
        self.effects.step(world);
        self.left = if before.id != self.view.camera.id && before.id != EntityId::default() {
            Some((before, 0.0))
        } else {
            self.left.take().map(|(camera, age)| (camera, age + TICK)).filter(|left| left.1 < SWOOP)
        };
    }

    /// Where an entity is when `share` of the last tick has passed.
    pub fn pose(&self, id: EntityId, now: &Pose, share: f32) -> Pose {
        let earlier = self.earlier.get(id.index as usize).filter(|(other, pose)| {
            *other == id && id.generation > 0 && pose.position.distance(now.position) < JUMP
        });
        earlier.map_or(*now, |(_, pose)| pose.blend(now, share))
    }

    /// The camera when `share` of the last tick has passed. It cuts to another unless it `swoops`.
    pub fn camera(&self, share: f32, swoops: bool) -> CameraView {
        let mut now = self.view.camera.clone();
        now.pose = self.pose(now.id, &now.pose, share);
        if let Some((from, age)) = self.left.as_ref().filter(|_| swoops) {
            let time = ((age + share * TICK) / SWOOP).min(1.0);
            let (eased, lens) = (time * time * (3.0 - 2.0 * time), &mut now.camera.field_of_view);
            *lens = from.camera.field_of_view + (*lens - from.camera.field_of_view) * eased;
            now.pose = from.pose.blend(&now.pose, eased);
        }
        now
    }
}
