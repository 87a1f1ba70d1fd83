//! Small worlds that show one prefab or one pattern by itself.

use std::sync::Arc;

use glam::{IVec3, Quat, Vec3, vec3};
use serde_json::{Value, json};
use voxcade_defs::{EntityId, Field, Name, Override};
use voxcade_sim::{CameraView, Content, Fault, Input, InterpolatedView, Pose, TICK_RATE, World, dev};

/// Ticks in which a formation makes its members and a script its parts.
const SETTLING_TICKS: u32 = 2;
const PORTRAIT_LENS: f32 = 25.0;
/// A loop starts again after so many ticks, or this long after the shooter has gone.
const LONGEST_LOOP: u32 = 20 * TICK_RATE;
const AFTERMATH: u32 = 3 * TICK_RATE;

/// A camera that looks down at `middle`, and sees `height` units there. Its angles are degrees.
pub fn camera_over(middle: Vec3, height: f32, pitch: f32, lens: f32) -> CameraView {
    let rotation = Quat::from_rotation_x(-pitch.to_radians());
    let distance = height / 2.0 / (lens.to_radians() / 2.0).tan();
    let pose = Pose { rotation, ..Pose::at(middle + rotation * Vec3::Z * distance) };
    let mut view = CameraView { pose, ..CameraView::default() };
    view.camera.field_of_view = lens;
    view
}

/// A prefab, with a camera that it fills.
pub struct Portrait {
    pub world: World,
    pub view: InterpolatedView,
    pub camera: CameraView,
}

impl Portrait {
    /// It is in the light of `level`. `None` if nothing of it can be seen.
    pub fn of(content: &Arc<Content>, level: &str, prefab: &str) -> Option<Self> {
        let mut world = dev::empty_level(content.clone(), &level.into()).ok()?;
        let id = dev::place(&mut world, &prefab.into(), Vec3::ZERO).ok()?;
        for _ in 0..SETTLING_TICKS {
            world.step(Input::default()).ok()?;
        }
        // A player that has just come blinks.
        if let Some(player) = world.entities.tables.player_control.get_mut(id) {
            player.safe = 0.0;
        }
        let view = InterpolatedView::new(&world);
        let mut corners = Vec::new();
        for shown in &view.latest.models {
            let Some(info) = content.model(&shown.renderer.mesh) else { continue };
            let from_origin = |cell| IVec3::from(cell).as_vec3() - Vec3::from(info.model.origin);
            corners.extend(
                info.model.bounds.map(|cell| shown.pose.point(from_origin(cell) * shown.renderer.voxel_size)),
            );
        }
        if corners.is_empty() {
            for shown in &view.latest.sprites {
                corners
                    .extend([-0.5, 0.5].map(|side| shown.pose.point(Vec3::splat(side * shown.sprite.size))));
            }
        }
        let low = corners.iter().copied().reduce(Vec3::min)?;
        let high = corners.iter().copied().reduce(Vec3::max)?;
        let height = (high - low).max_element().max(0.5) * 1.1;
        let camera = camera_over(low.midpoint(high), height, 62.0, PORTRAIT_LENS);
        Some(Self { world, view, camera })
    }
}

/// A shooter that fires one pattern at a still player, over and over.
pub struct PatternLoop {
    pub world: World,
    pub view: InterpolatedView,
    pub pattern: String,
    pub shooter: EntityId,
    start: World,
    ticks_left: u32,
}

impl PatternLoop {
    pub const TARGET: Vec3 = vec3(3.0, 0.0, 9.0);
    const SHOOTER: Vec3 = vec3(0.0, 0.0, -4.0);

    pub fn new(content: &Arc<Content>, level: &str, pattern: &str) -> Result<Self, Fault> {
        let mut world = dev::empty_level(content.clone(), &level.into())?;
        let target = dev::place(&mut world, &Name::default(), Self::TARGET)?;
        give(&mut world, target, &json!({"type": "PlayerControl"}))?;
        let shooter = dev::place(&mut world, &Name::default(), Self::SHOOTER)?;
        give(&mut world, shooter, &json!({"type": "Transform", "rotation": [0, 180, 0]}))?;
        give(&mut world, shooter, &json!({"type": "Weapon", "pattern": pattern, "cooldown": 1.5}))?;
        Ok(Self {
            view: InterpolatedView::new(&world),
            start: world.clone(),
            world,
            pattern: pattern.to_owned(),
            shooter,
            ticks_left: LONGEST_LOOP,
        })
    }

    pub fn step(&mut self) -> Result<(), Fault> {
        if self.ticks_left == 0 {
            self.world = self.start.clone();
            self.view = InterpolatedView::new(&self.world);
            self.ticks_left = LONGEST_LOOP;
        }
        self.ticks_left -= 1;
        if !self.world.entities.identities.has(self.shooter) {
            self.ticks_left = self.ticks_left.min(AFTERMATH);
        }
        self.world.step(Input::default())?;
        self.view.step(&self.world);
        Ok(())
    }
}

fn give(world: &mut World, id: EntityId, component: &Value) -> Result<(), Fault> {
    let component = Override::from_value(component).map_err(|mismatch| Fault(mismatch.to_string()))?;
    dev::edit(world, id, component)
}
