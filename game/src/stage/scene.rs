//! The world's camera, models, sprites and effects.

use glam::{Mat4, Vec2, Vec3};
use voxcade_defs::Name;
use voxcade_render::{Camera, Cube, Instance, Lighting, Quad, linear};
use voxcade_sim::{Content, Pose, TICK, World};

use super::{Show, Stage};

/// A window narrower than this shows more above and below, instead of less at the sides.
const NARROWEST: f32 = 4.0 / 3.0;
/// World units that the strongest shake moves the camera.
const MAX_SHAKE: f32 = 0.45;
/// How near and how far the camera sees, unless the field is very large.
const DEPTH_RANGE: [f32; 2] = [0.25, 1000.0];

pub fn compose(stage: &mut Stage, world: &World, show: &Show, share: f32, aspect: f32) {
    let (content, level, view) = (world.content(), world.level(), &show.view);
    let mut eye = show.pose(view.camera.id, &view.camera.pose, share);
    eye = Pose { position: eye.position + eye.rotation * show.effects.shake * MAX_SHAKE, scale: 1.0, ..eye };
    let (lens, stretch) = (&view.camera.camera, (NARROWEST / aspect).max(1.0));
    let depths = DEPTH_RANGE.map(|depth| depth * (Vec2::from(level.field).max_element() / 250.0).max(1.0));
    stage.frame.camera = if lens.orthographic_height > 0.0 {
        Camera::orthographic(eye.matrix(), lens.orthographic_height * stretch, aspect, depths)
    } else {
        Camera::perspective(
            eye.matrix(),
            2.0 * ((lens.field_of_view.to_radians() / 2.0).tan() * stretch).atan(),
            aspect,
            depths,
        )
    };
    let [background, sun, ambient] =
        [level.background, level.sunlight, level.ambient].map(|color| linear(color.0));
    let shadow_ball = (Vec3::ZERO, Vec2::from(level.field).length() * 0.75);
    stage.frame.lighting =
        Lighting { background, sun, ambient, fog_depth: level.fog_depth, shadow_ball, ..Lighting::default() };

    for model in &view.models {
        let Some(info) = content.model(&model.renderer.mesh) else { continue };
        let (renderer, flash) = (&model.renderer, show.effects.flashes.get(&model.id));
        let placed = show.pose(model.id, &model.pose, share).matrix()
            * Mat4::from_scale(Vec3::splat(renderer.voxel_size));
        let (tint, lit, shadow, flash) = (
            renderer.tint.0,
            renderer.lit_amount,
            renderer.shadow,
            flash.map_or(0.0, |flash| flash.max(0.0) * 0.3),
        );
        let pieces = stage.library.pieces(&stage.renderer, info, model);
        stage.frame.meshes.extend(pieces.iter().map(|(mesh, to_origin)| {
            (mesh.clone(), Instance { transform: placed * *to_origin, tint, lit, flash, shadow })
        }));
    }

    let (facing, rewind) = ([eye.rotation * Vec3::X, eye.rotation * Vec3::NEG_Y], (share - 1.0) * TICK);
    stage.frame.cubes.extend(show.effects.debris.iter().map(|cube| {
        let ([r, g, b, _], left) = (cube.swatch.color, 1.0 - cube.age / cube.life);
        // Fresh debris is still hot.
        let glow = cube.swatch.emission.max((110.0 - 500.0 * cube.age) as u8);
        Cube {
            position: cube.position + cube.velocity * rewind,
            size: cube.size * (left * 3.0).min(1.0),
            turn: cube.spin * cube.age,
            color: [r, g, b, glow],
        }
    }));
    for particle in &show.effects.particles {
        let ((size, tint @ [r, g, b, _]), position) =
            (particle.look(), particle.position + particle.velocity * rewind);
        if particle.sprite.is_empty() {
            stage.frame.cubes.push(Cube { position, size, turn: Vec3::ZERO, color: [r, g, b, 200] });
        } else {
            add_sprite(
                stage,
                content,
                (&particle.sprite, 0),
                position,
                facing.map(|axis| axis * size),
                (tint, particle.additive),
            );
        }
    }
    for shown in &view.sprites {
        let (sprite, pose) = (&shown.sprite, show.pose(shown.id, &shown.pose, share));
        let axes = if sprite.flat { [pose.rotation * Vec3::X, pose.rotation * Vec3::Z] } else { facing };
        let axes = axes.map(|axis| axis * sprite.size * pose.scale);
        add_sprite(
            stage,
            content,
            (&sprite.sprite, sprite.frame),
            pose.position,
            axes,
            (sprite.tint.0, sprite.additive),
        );
    }
}

/// `axes` lead across and down the sprite, and are as long as it is wide.
fn add_sprite(
    stage: &mut Stage,
    content: &Content,
    (name, frame): (&Name, u32),
    position: Vec3,
    axes: [Vec3; 2],
    (tint, additive): ([u8; 4], bool),
) {
    let Some(info) = content.sprite(name) else { return };
    let frame = info.sprite.frames[(frame as usize).min(info.sprite.frames.len() - 1)];
    let Some(atlas) = stage.library.page(&stage.renderer, content, info.pack, frame.page) else { return };
    let ([across, down], source) =
        (axes.map(|axis| axis / frame.size[0].max(1) as f32), frame.rect.map(|pixels| pixels as f32));
    let [left, top] =
        [0, 1].map(|axis| frame.offset[axis] as f32 - info.sprite.pivot[axis] * frame.size[axis] as f32);
    let corner = position + across * left + down * top;
    stage.frame.sprites.push((
        atlas,
        Quad {
            corner,
            across: across * source[2],
            down: down * source[3],
            source,
            tint,
            additive: additive.into(),
        },
    ));
}
