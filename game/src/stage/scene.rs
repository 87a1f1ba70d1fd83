//! The world's camera, models, sprites and effects.

use glam::{IVec3, Mat4, Quat, Vec2, Vec3, vec2};
use voxcade_defs::components::MeshRenderer;
use voxcade_defs::{EntityId, Name};
use voxcade_render::{Camera, Cube, GpuAtlas, Instance, Lighting, Quad, linear};
use voxcade_sim::{CameraView, Content, ModelView, Pose, TICK, World};

use super::pen::faded;
use super::{Show, Stage};

/// A window narrower than this shows more above and below, instead of less at the sides.
const NARROWEST: f32 = 4.0 / 3.0;
/// In an upright picture, the height that shows the world, in widths, and the share of the rest that is
/// above it. The rest is for the HUD and a thumb, and hides where scenery ends and enemies wait.
const UPRIGHT: (f32, f32) = (1.0, 0.3);
/// World units that the strongest shake moves the camera.
const MAX_SHAKE: f32 = 0.45;
/// How near and how far the camera sees, unless the field is very large.
const DEPTH_RANGE: [f32; 2] = [0.25, 1000.0];
/// What is lower than this is scenery.
const FLOOR: f32 = -2.5;
/// How far from the camera an exhibit is.
const EXHIBIT_DISTANCE: f32 = 3.0;

/// How the player wants the world shown.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub reduced_flashing: bool,
    pub reduced_shake: bool,
    pub color_blind: bool,
    /// Whether it lies behind an exhibit, over which nothing may be drawn.
    pub is_backdrop: bool,
    pub only_scenery: bool,
}

/// A model that a menu holds up in front of the camera.
pub struct Exhibit {
    pub mesh: Name,
    /// Its middle, in shares of the picture from the top left.
    pub middle: Vec2,
    /// The most of the picture's width and height that it may take.
    pub room: Vec2,
    /// How it is turned from showing its top, with its front upwards.
    pub turn: Quat,
    /// How long it has been animated.
    pub seconds: f32,
}

pub fn compose(stage: &mut Stage, world: &World, show: &Show, share: f32, look: &Look) {
    let (content, level, view) = (world.content(), world.level(), &show.view);
    let CameraView { pose: eye, camera: lens, .. } = show.camera(share, !look.reduced_shake);
    let shake = if look.reduced_shake || look.is_backdrop { 0.0 } else { MAX_SHAKE };
    // Close up, the same shake would throw the picture about.
    let shake = eye.rotation * show.effects.shake * shake * (eye.position.y.abs() / 30.0).clamp(0.1, 1.0);
    let (eye, aspect) =
        (Pose { position: eye.position + shake, scale: 1.0, ..eye }, stage.size.x / stage.size.y);
    let stretch = (NARROWEST / aspect).max(1.0);
    let depths = DEPTH_RANGE.map(|depth| depth * (Vec2::from(level.field).max_element() / 250.0).max(1.0));
    stage.frame.camera = if lens.orthographic_height > 0.0 {
        Camera::orthographic(eye.matrix(), lens.orthographic_height * stretch, aspect, depths)
    } else {
        let angle = 2.0 * ((lens.field_of_view.to_radians() / 2.0).tan() * stretch).atan();
        Camera::perspective(eye.matrix(), angle, aspect, depths)
    };
    let spare = if look.is_backdrop { 0.0 } else { (stage.size.y - UPRIGHT.0 * stage.size.x).max(0.0) };
    let lift = Mat4::from_translation(Vec3::Y * (1.0 - 2.0 * UPRIGHT.1) * spare / stage.size.y);
    stage.frame.camera.projection = lift * stage.frame.camera.projection;
    stage.band = UPRIGHT.1 * spare..stage.size.y - (1.0 - UPRIGHT.1) * spare;
    let [background, sun, ambient] =
        [level.background, level.sunlight, level.ambient].map(|color| linear(color.0));
    let shadow_ball = (Vec3::ZERO, Vec2::from(level.field).length() * 0.75);
    stage.frame.lighting =
        Lighting { background, sun, ambient, fog_depth: level.fog_depth, shadow_ball, ..Lighting::default() };

    let is_shown = |position: Vec3| !look.only_scenery || position.y < FLOOR;
    let glare = if look.reduced_flashing { 0.3 } else { 1.0 };
    for model in view.models.iter().filter(|model| is_shown(model.pose.position)) {
        let flash = show.effects.flashes.get(&model.id).map_or(0.0, |flash| flash.max(0.0) * 0.3 * glare);
        stage.add_model(content, model, show.pose(model.id, &model.pose, share).matrix(), flash);
    }

    let (facing, rewind) = ([eye.rotation * Vec3::X, eye.rotation * Vec3::NEG_Y], (share - 1.0) * TICK);
    stage.frame.cubes.extend(show.effects.debris.iter().filter(|_| !look.only_scenery).map(|cube| {
        let ([r, g, b, _], left) = (cube.swatch.color, 1.0 - cube.age / cube.life);
        // Fresh debris is still hot.
        let glow = cube.swatch.emission.max(((110.0 - 500.0 * cube.age) * glare) as u8);
        Cube {
            position: cube.position + cube.velocity * rewind,
            size: cube.size * (left * 3.0).min(1.0),
            turn: cube.spin * cube.age,
            color: [r, g, b, glow],
        }
    }));
    for particle in show.effects.particles.iter().filter(|particle| is_shown(particle.position)) {
        let ((size, tint @ [r, g, b, _]), position) =
            (particle.look(), particle.position + particle.velocity * rewind);
        if particle.sprite.is_empty() {
            stage.frame.cubes.push(Cube {
                position,
                size,
                turn: Vec3::ZERO,
                color: [r, g, b, (200.0 * glare) as u8],
            });
        } else {
            let tint = faded(tint, if particle.additive && position.y > FLOOR { glare } else { 1.0 });
            let quad = stage.sprite(content, (&particle.sprite, 0), position, facing.map(|axis| axis * size));
            let additive = particle.additive.into();
            stage.frame.sprites.extend(quad.map(|(atlas, quad)| (atlas, Quad { tint, additive, ..quad })));
        }
    }
    let to_clip = stage.frame.camera.matrix();
    for shown in view.sprites.iter().filter(|shown| is_shown(shown.pose.position)) {
        let (sprite, pose) = (&shown.sprite, show.pose(shown.id, &shown.pose, share));
        let axes = if sprite.flat { [pose.rotation * Vec3::X, pose.rotation * Vec3::Z] } else { facing };
        let is_swapped = look.color_blind && !sprite.color_blind.is_empty();
        let (name, tint) =
            if is_swapped { (&sprite.color_blind, [255; 4]) } else { (&sprite.sprite, sprite.tint.0) };
        let axes = axes.map(|axis| axis * sprite.size * pose.scale);
        let Some((atlas, quad)) = stage.sprite(content, (name, sprite.frame), pose.position, axes) else {
            continue;
        };
        let quad = Quad { tint, additive: sprite.additive.into(), ..quad };
        if sprite.on_top && !look.is_backdrop {
            let is_in_band =
                |quad: &Quad| spare == 0.0 || stage.band.contains(&(quad.corner.y + quad.down.y / 2.0));
            stage
                .frame
                .overlay
                .extend(flattened(quad, to_clip, stage.size).filter(is_in_band).map(|quad| (atlas, quad)));
        } else {
            stage.frame.sprites.push((atlas, quad));
        }
    }
}

/// Where a point of the world is in a picture of `size`, unless it is behind the camera.
pub fn on_screen(point: Vec3, to_clip: Mat4, size: Vec2) -> Option<Vec2> {
    let clip = to_clip * point.extend(1.0);
    (clip.z > 0.0 && clip.w > 0.0).then(|| (vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5) * size)
}

/// A quad of the world as one of the overlay.
fn flattened(quad: Quad, to_clip: Mat4, size: Vec2) -> Option<Quad> {
    let place = |offset: Vec3| Some(on_screen(quad.corner + offset, to_clip, size)?.extend(0.0));
    let corner = place(Vec3::ZERO)?;
    Some(Quad { corner, across: place(quad.across)? - corner, down: place(quad.down)? - corner, ..quad })
}

impl Stage {
    fn add_model(&mut self, content: &Content, model: &ModelView, pose: Mat4, flash: f32) {
        let (renderer, Some(info)) = (&model.renderer, content.model(&model.renderer.mesh)) else { return };
        let placed = pose * Mat4::from_scale(Vec3::splat(renderer.voxel_size));
        let (tint, lit, shadow) = (renderer.tint.0, renderer.lit_amount, renderer.shadow);
        let pieces = self.library.pieces(&self.renderer, info, model);
        self.frame.meshes.extend(pieces.iter().map(|(mesh, to_origin)| {
            (mesh.clone(), Instance { transform: placed * *to_origin, tint, lit, flash, shadow })
        }));
    }

    pub fn exhibit(&mut self, content: &Content, Exhibit { mesh, middle, room, turn, seconds }: &Exhibit) {
        let (camera, Some(info)) = (self.frame.camera, content.model(mesh)) else { return };
        let depth = camera.projection.project_point3(Vec3::NEG_Z * EXHIBIT_DISTANCE).z;
        let from_clip = camera.projection.inverse();
        let point = |at: Vec2| from_clip.project_point3(((at - 0.5) * vec2(2.0, -2.0)).extend(depth));
        let [low, high] =
            info.model.bounds.map(|corner| IVec3::from(corner).as_vec3() - Vec3::from(info.model.origin));
        let (extent, room) = ((high - low).max(Vec3::ONE), (point(*middle + *room) - point(*middle)).abs());
        let scale = (room.x / extent.x).min(room.y / extent.z.max(extent.y));
        let rotation = *turn * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        let pose = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, point(*middle));
        let renderer = MeshRenderer {
            mesh: mesh.clone().into(),
            voxel_size: 1.0,
            shadow: false,
            lit_amount: 0.7,
            frame: info.frame_at("idle", *seconds),
            ..MeshRenderer::default()
        };
        let model = ModelView {
            id: EntityId::default(),
            pose: Pose::default(),
            renderer,
            carved: Default::default(),
        };
        self.add_model(
            content,
            &model,
            camera.pose * pose * Mat4::from_translation((low + high) / -2.0),
            0.0,
        );
    }

    /// A white quad that covers. `axes` lead across and down the sprite, and are as long as it is wide.
    fn sprite(
        &mut self,
        content: &Content,
        (name, frame): (&Name, u32),
        position: Vec3,
        axes: [Vec3; 2],
    ) -> Option<(GpuAtlas, Quad)> {
        let info = content.sprite(name)?;
        let frame = info.sprite.frames[(frame as usize).min(info.sprite.frames.len() - 1)];
        let atlas = self.library.page(&self.renderer, content, info.pack, frame.page)?;
        let ([across, down], source) =
            (axes.map(|axis| axis / frame.size[0].max(1) as f32), frame.rect.map(|pixels| pixels as f32));
        let [left, top] = [0, 1].map(|axis| {
            frame.offset[axis] as f32 - info.sprite.pivot_of(&frame)[axis] * frame.size[axis] as f32
        });
        let (corner, across, down) =
            (position + across * left + down * top, across * source[2], down * source[3]);
        Some((atlas, Quad { corner, across, down, source, tint: [255; 4], additive: 0.0 }))
    }
}
