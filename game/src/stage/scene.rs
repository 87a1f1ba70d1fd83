//! The world's camera, models and sprites.

use glam::{Mat4, Quat, Vec2, Vec3};
use voxcade_defs::{Level, Name};
use voxcade_render::{GpuAtlas, Quad};
use voxcade_sim::{Content, InterpolatedView, Pose, SpriteView, TICK, World};

use super::camera;
use super::canvas::Stage;
use super::colors::WHITE;
use super::light::lighting;

/// World units that the strongest shake moves the camera.
const MAX_SHAKE: f32 = 0.45;
/// What is lower than this is scenery.
pub const FLOOR: f32 = -2.5;

#[derive(Clone, Copy, Default)]
pub struct SceneOptions {
    pub reduced_flashing: bool,
    pub reduced_shake: bool,
    pub color_blind: bool,
    /// Whether it lies behind an exhibit, over which nothing may be drawn.
    pub is_backdrop: bool,
    /// The share of the picture, from its top, that an exhibit needs to itself.
    pub headroom: f32,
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
    let seconds = (world.progress.tick as f32 + share) * TICK;
    let scene = Scene { content: world.content(), view, share, seconds, options };
    stage.frame.lighting = lighting(world.level(), &view.latest.lights.atmospheres, scene.glare());
    scene.add_lights(&mut stage.frame);
    scene.add_flares(&mut stage.frame);
    let eye = scene.place_camera(stage, world.level());
    let facing = SpriteAxes::facing(eye.rotation);
    scene.draw_models(stage);
    if !options.only_scenery {
        scene.draw_wrecks(stage);
        scene.draw_debris(stage);
    }
    scene.draw_particles(stage, facing);
    scene.draw_sprites(stage, facing);
}

pub struct Scene<'a> {
    pub content: &'a Content,
    pub view: &'a InterpolatedView,
    pub share: f32,
    /// Since the level began.
    pub seconds: f32,
    pub options: &'a SceneOptions,
}

/// The ways across and down a sprite. Both are as long as it is wide.
#[derive(Clone, Copy)]
pub struct SpriteAxes {
    pub across: Vec3,
    pub down: Vec3,
}

impl SpriteAxes {
    fn facing(camera: Quat) -> Self {
        Self { across: camera * Vec3::X, down: camera * Vec3::NEG_Y }
    }

    pub fn flat(rotation: Quat) -> Self {
        Self { across: rotation * Vec3::X, down: rotation * Vec3::Z }
    }

    pub fn scaled(self, scale: f32) -> Self {
        Self { across: self.across * scale, down: self.down * scale }
    }
}

impl Scene<'_> {
    pub fn is_shown(&self, position: Vec3) -> bool {
        !self.options.only_scenery || position.y < FLOOR
    }

    /// The strength of all that flashes or glows.
    pub fn glare(&self) -> f32 {
        if self.options.reduced_flashing { 0.3 } else { 1.0 }
    }

    /// Seconds from the latest tick to the moment that is shown, which is never later.
    pub fn time_offset(&self) -> f32 {
        (self.share - 1.0) * TICK
    }

    /// Returns where the camera is.
    fn place_camera(&self, stage: &mut Stage, level: &Level) -> Pose {
        let active = if self.options.reduced_shake {
            self.view.steady_camera(self.share)
        } else {
            self.view.blended_camera(self.share)
        };
        let position = active.pose.position + self.shake(&active.pose);
        let eye = Pose { position, scale: 1.0, ..active.pose };
        stage.frame.camera = camera::fit(&eye, &active.camera, level, stage.size);
        let spare_rows = if self.options.is_backdrop { 0.0 } else { camera::spare_rows(stage.size) };
        let safe_area = stage.safe_area();
        stage.band = camera::letterbox(&mut stage.frame.camera, stage.size, safe_area, spare_rows);
        camera::make_headroom(&mut stage.frame.camera, stage.size, self.options.headroom);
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
    pub fn white_quad(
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
