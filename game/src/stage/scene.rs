//! The world's camera, models, sprites and effects.

use glam::{Mat4, Quat, Vec2, Vec3};
use voxcade_defs::{Level, Name};
use voxcade_render::{Cube, GpuAtlas, Lighting, Quad, linear};
use voxcade_sim::{Content, Pose, SpriteView, TICK, World};

use super::camera;
use super::canvas::Stage;
use super::colors::{WHITE, faded};
use super::interpolation::InterpolatedView;

/// World units that the strongest shake moves the camera.
const MAX_SHAKE: f32 = 0.45;
/// What is lower than this is scenery.
const FLOOR: f32 = -2.5;

#[derive(Clone, Copy, Default)]
pub struct SceneOptions {
    pub reduced_flashing: bool,
    pub reduced_shake: bool,
    pub color_blind: bool,
    /// Whether it lies behind an exhibit, over which nothing may be drawn.
    pub is_backdrop: bool,
    pub only_scenery: bool,
}

/// Starts a frame with the world as it is when `share` of its last tick has passed.
pub fn draw_world(
    stage: &mut Stage,
    world: &World,
    view: &InterpolatedView,
    share: f32,
    options: &SceneOptions,
    size: [u32; 2],
) {
    stage.begin_frame(world.content(), size);
    stage.frame.lighting = lighting(world.level());
    let scene = Scene { content: world.content(), view, share, options };
    let eye = scene.place_camera(stage, world.level());
    let facing = SpriteAxes::facing(eye.rotation);
    scene.draw_models(stage);
    if !options.only_scenery {
        scene.draw_debris(stage);
    }
    scene.draw_particles(stage, facing);
    scene.draw_sprites(stage, facing);
}

fn lighting(level: &Level) -> Lighting {
    let shadow_radius = Vec2::from(level.field).length() * 0.75;
    Lighting {
        background: linear(level.background.0),
        sun: linear(level.sunlight.0),
        ambient: linear(level.ambient.0),
        fog_depth: level.fog_depth,
        shadow_ball: (Vec3::ZERO, shadow_radius),
        ..Lighting::default()
    }
}

struct Scene<'a> {
    content: &'a Content,
    view: &'a InterpolatedView,
    share: f32,
    options: &'a SceneOptions,
}

/// The ways across and down a sprite. Both are as long as it is wide.
#[derive(Clone, Copy)]
struct SpriteAxes {
    across: Vec3,
    down: Vec3,
}

impl SpriteAxes {
    fn facing(camera: Quat) -> Self {
        Self { across: camera * Vec3::X, down: camera * Vec3::NEG_Y }
    }

    fn flat(rotation: Quat) -> Self {
        Self { across: rotation * Vec3::X, down: rotation * Vec3::Z }
    }

    fn scaled(self, scale: f32) -> Self {
        Self { across: self.across * scale, down: self.down * scale }
    }
}

impl Scene<'_> {
    fn is_shown(&self, position: Vec3) -> bool {
        !self.options.only_scenery || position.y < FLOOR
    }

    /// The strength of all that flashes or glows.
    fn glare(&self) -> f32 {
        if self.options.reduced_flashing { 0.3 } else { 1.0 }
    }

    /// Seconds from the latest tick to the moment that is shown, which is never later.
    fn time_offset(&self) -> f32 {
        (self.share - 1.0) * TICK
    }

    /// Returns where the camera is.
    fn place_camera(&self, stage: &mut Stage, level: &Level) -> Pose {
        let active = if self.options.reduced_shake {
            self.view.camera(self.share)
        } else {
            self.view.blended_camera(self.share)
        };
        let position = active.pose.position + self.shake(&active.pose);
        let eye = Pose { position, scale: 1.0, ..active.pose };
        stage.frame.camera = camera::fit(&eye, &active.camera, level, stage.size);
        let spare_rows = if self.options.is_backdrop { 0.0 } else { camera::spare_rows(stage.size) };
        stage.band = camera::letterbox(&mut stage.frame.camera, stage.size, spare_rows);
        eye
    }

    fn shake(&self, eye: &Pose) -> Vec3 {
        let is_steady = self.options.reduced_shake || self.options.is_backdrop;
        let strength = if is_steady { 0.0 } else { MAX_SHAKE };
        // Close up, the same shake would throw the picture about.
        let distance_share = (eye.position.y.abs() / 30.0).clamp(0.1, 1.0);
        eye.rotation * self.view.effects.shake * strength * distance_share
    }

    fn draw_models(&self, stage: &mut Stage) {
        for model in &self.view.latest.models {
            if !self.is_shown(model.pose.position) {
                continue;
            }
            let flash = match self.view.effects.flashes.get(&model.id) {
                Some(share_left) => share_left.max(0.0) * 0.3 * self.glare(),
                None => 0.0,
            };
            let pose = self.view.pose(model.id, &model.pose, self.share);
            stage.add_model(self.content, model, pose.matrix(), self.time_offset(), flash);
        }
    }

    fn draw_debris(&self, stage: &mut Stage) {
        let glare = self.glare();
        let time_offset = self.time_offset();
        let cubes = self.view.effects.debris.iter().map(|debris| {
            let [r, g, b, _] = debris.swatch.color;
            let share_left = 1.0 - debris.age / debris.life;
            // Fresh debris is still hot.
            let heat = ((110.0 - 500.0 * debris.age) * glare) as u8;
            Cube {
                position: debris.position + debris.velocity * time_offset,
                size: debris.size * (share_left * 3.0).min(1.0),
                turn: debris.spin * debris.age,
                color: [r, g, b, debris.swatch.emission.max(heat)],
            }
        });
        stage.frame.cubes.extend(cubes);
    }

    fn draw_particles(&self, stage: &mut Stage, facing: SpriteAxes) {
        for particle in &self.view.effects.particles {
            if !self.is_shown(particle.position) {
                continue;
            }
            let (size, tint) = particle.look();
            let position = particle.position + particle.velocity * self.time_offset();
            if particle.sprite.is_empty() {
                let [r, g, b, _] = tint;
                let glow = (200.0 * self.glare()) as u8;
                stage.frame.cubes.push(Cube { position, size, turn: Vec3::ZERO, color: [r, g, b, glow] });
            } else if let Some((atlas, mut quad)) =
                self.white_quad(stage, &particle.sprite, 0, position, facing.scaled(size))
            {
                let is_glaring = particle.additive && position.y > FLOOR;
                quad.tint = faded(tint, if is_glaring { self.glare() } else { 1.0 });
                quad.additive = particle.additive.into();
                stage.frame.sprites.push((atlas, quad));
            }
        }
    }

    fn draw_sprites(&self, stage: &mut Stage, facing: SpriteAxes) {
        let to_clip = stage.frame.camera.matrix();
        for shown in &self.view.latest.sprites {
            if !self.is_shown(shown.pose.position) {
                continue;
            }
            let Some((atlas, quad)) = self.sprite_quad(stage, shown, facing) else { continue };
            if shown.sprite.on_top && !self.options.is_backdrop {
                draw_on_top(stage, atlas, quad, to_clip);
            } else {
                stage.frame.sprites.push((atlas, quad));
            }
        }
    }

    fn sprite_quad(
        &self,
        stage: &mut Stage,
        shown: &SpriteView,
        facing: SpriteAxes,
    ) -> Option<(GpuAtlas, Quad)> {
        let sprite = &shown.sprite;
        let pose = self.view.pose(shown.id, &shown.pose, self.share);
        let axes = if sprite.flat { SpriteAxes::flat(pose.rotation) } else { facing };
        let axes = axes.scaled(sprite.size).scaled(pose.scale);
        let is_swapped = self.options.color_blind && !sprite.color_blind.is_empty();
        let name = if is_swapped { &sprite.color_blind } else { &sprite.sprite };
        let (atlas, mut quad) = self.white_quad(stage, name, sprite.frame, pose.position, axes)?;
        if !is_swapped {
            quad.tint = sprite.tint.0;
        }
        quad.additive = sprite.additive.into();
        Some((atlas, quad))
    }

    /// A frame of a sprite with its pivot at `position`, neither tinted nor additive.
    fn white_quad(
        &self,
        stage: &mut Stage,
        name: &Name,
        frame: u32,
        position: Vec3,
        axes: SpriteAxes,
    ) -> Option<(GpuAtlas, Quad)> {
        let info = self.content.sprite(name)?;
        let frames = &info.sprite.frames;
        let frame = &frames[(frame as usize).min(frames.len() - 1)];
        let atlas = stage.cache.page(&stage.renderer, self.content, info.pack, frame.page)?;

        let pixels_across = frame.size[0].max(1) as f32;
        let pixel_across = axes.across / pixels_across;
        let pixel_down = axes.down / pixels_across;
        let pivot = info.sprite.pivot_of(frame);
        let left = frame.offset[0] as f32 - pivot[0] * frame.size[0] as f32;
        let top = frame.offset[1] as f32 - pivot[1] * frame.size[1] as f32;
        let source = frame.rect.map(|pixels| pixels as f32);
        let [.., width, height] = source;
        let quad = Quad {
            corner: position + pixel_across * left + pixel_down * top,
            across: pixel_across * width,
            down: pixel_down * height,
            source,
            tint: WHITE,
            additive: 0.0,
        };
        Some((atlas, quad))
    }
}

/// Draws a quad of the world in the overlay, unless its middle is in the letterbox.
fn draw_on_top(stage: &mut Stage, atlas: GpuAtlas, quad: Quad, to_clip: Mat4) {
    let Some(quad) = projected(quad, to_clip, stage.size) else { return };
    let middle_row = quad.corner.y + quad.down.y / 2.0;
    if !stage.is_letterboxed() || stage.band.contains(&middle_row) {
        stage.frame.overlay.push((atlas, quad));
    }
}

fn projected(quad: Quad, to_clip: Mat4, size: Vec2) -> Option<Quad> {
    let project = |point: Vec3| Some(camera::on_screen(point, to_clip, size)?.extend(0.0));
    let corner = project(quad.corner)?;
    let across = project(quad.corner + quad.across)? - corner;
    let down = project(quad.corner + quad.down)? - corner;
    Some(Quad { corner, across, down, ..quad })
}
