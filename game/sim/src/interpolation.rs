//! The last two ticks as they look, with their effects.

use voxcade_defs::EntityId;

use crate::camera::CameraView;
use crate::effects::Effects;
use crate::space::Pose;
use crate::time::TICK;
use crate::view::View;
use crate::world::World;

/// A thing that moves further than this in a tick has jumped, and is not shown on its way.
const JUMP: f32 = 3.0;
/// Seconds that the view takes from one camera to another.
const TRANSITION_TIME: f32 = 0.55;

/// What a picture is drawn from.
#[derive(Default)]
pub struct InterpolatedView {
    /// The last tick.
    pub latest: View,
    /// The debris and particles up to it.
    pub effects: Effects,
    /// By the entity's slot.
    previous_poses: Vec<PreviousPose>,
    /// A camera that is blended is not where its entity is, so both views have theirs apart.
    previous_camera: PreviousPose,
    previous_steady_camera: PreviousPose,
    transition: Option<CameraTransition>,
}

/// Where an entity was a tick before the latest.
#[derive(Clone, Default)]
struct PreviousPose {
    id: EntityId,
    pose: Pose,
}

impl PreviousPose {
    /// Where `id` is when `share` of the last tick has passed, if this is where it was.
    fn towards(&self, id: EntityId, latest: &Pose, share: f32) -> Pose {
        let has_glided =
            self.id == id && id.generation > 0 && self.pose.position.distance(latest.position) < JUMP;
        if has_glided { self.pose.blend(latest, share) } else { *latest }
    }

    fn of_camera(camera: &CameraView) -> Self {
        Self { id: camera.id, pose: camera.pose }
    }

    fn camera_towards(&self, latest: &CameraView, share: f32) -> CameraView {
        CameraView { pose: self.towards(latest.id, &latest.pose, share), ..latest.clone() }
    }
}

struct CameraTransition {
    from: CameraView,
    /// In seconds.
    age: f32,
}

impl InterpolatedView {
    /// The view of a world whose earlier ticks were not seen.
    pub fn new(world: &World) -> Self {
        let mut view = Self { effects: Effects::new(world), ..Self::default() };
        view.latest.capture(world);
        view
    }

    /// Follows a tick that the world has just made.
    pub fn step(&mut self, world: &World) {
        let previous_camera = self.blended_camera(1.0);
        self.remember_poses();
        self.latest.capture(world);
        self.effects.step(world);
        if previous_camera.id != self.latest.camera.id && previous_camera.id != EntityId::default() {
            self.transition = Some(CameraTransition { from: previous_camera, age: 0.0 });
        } else if let Some(transition) = &mut self.transition {
            transition.age += TICK;
            if transition.age >= TRANSITION_TIME {
                self.transition = None;
            }
        }
    }

    fn remember_poses(&mut self) {
        let poses = &mut self.previous_poses;
        poses.clear();
        let mut remember = |id: EntityId, pose: Pose| {
            if id == EntityId::default() {
                return;
            }
            let slot = id.index as usize;
            if slot >= poses.len() {
                poses.resize(slot + 1, PreviousPose::default());
            }
            poses[slot] = PreviousPose { id, pose };
        };
        for model in &self.latest.models {
            remember(model.id, model.pose);
        }
        for sprite in &self.latest.sprites {
            remember(sprite.id, sprite.pose);
        }
        for light in &self.latest.lights.points {
            remember(light.id, light.pose);
        }
        self.previous_camera = PreviousPose::of_camera(&self.latest.camera);
        self.previous_steady_camera = PreviousPose::of_camera(&self.latest.steady_camera);
    }

    /// Where an entity is when `share` of the last tick has passed.
    pub fn pose(&self, id: EntityId, latest: &Pose, share: f32) -> Pose {
        let previous = self.previous_poses.get(id.index as usize);
        previous.map_or(*latest, |previous| previous.towards(id, latest, share))
    }

    /// The camera when `share` of the last tick has passed. It cuts from one to another.
    pub fn steady_camera(&self, share: f32) -> CameraView {
        self.previous_steady_camera.camera_towards(&self.latest.steady_camera, share)
    }

    /// Like [`Self::steady_camera`], but it glides from one to another.
    pub fn blended_camera(&self, share: f32) -> CameraView {
        let current = self.previous_camera.camera_towards(&self.latest.camera, share);
        let Some(CameraTransition { from, age }) = &self.transition else { return current };
        let time = ((age + share * TICK) / TRANSITION_TIME).min(1.0);
        CameraView { id: current.id, ..from.towards(&current, time * time * (3.0 - 2.0 * time)) }
    }
}
