//! A model that a menu holds up in front of the camera.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec3, Mat4, Quat, Vec2, Vec3, vec2};
use voxcade_defs::components::{MeshRenderer, PoseLayer};
use voxcade_defs::{EntityId, Name};
use voxcade_render::{Camera, Quad};
use voxcade_sim::{Content, ModelInfo, ModelView, Pose};

use super::camera::on_screen;
use super::canvas::Stage;
use super::colors::{Rgba, faded};
use super::rect::Rect;

/// From the camera, in world units: to the exhibit, and to the curtain behind it.
const DISTANCE: f32 = 3.0;
const CURTAIN_DISTANCE: f32 = 4.5;
const CURTAIN: Rgba = [7, 9, 30, 255];
/// The share of the picture's height in which the curtain thins out, in so many strips.
const HEM: f32 = 0.08;
const HEM_STRIPS: u32 = 32;
/// What it plays, if it has such a clip.
const CLIP: &str = "idle";

pub struct Exhibit {
    pub mesh: Name,
    /// Its middle, in shares of the safe area from the top left.
    pub middle: Vec2,
    /// The most of that area's width and height that it may take.
    pub room: Vec2,
    /// How it is turned from showing its top, with its front upwards.
    pub turn: Quat,
    /// The share of the picture, from its top, that the world behind it must leave free.
    pub headroom: f32,
    /// How long it has been animated.
    pub seconds: f32,
}

pub fn draw_exhibit(stage: &mut Stage, content: &Content, exhibit: &Exhibit) {
    stage.exhibit_headroom = Some(exhibit.headroom);
    let Some(info) = content.model(&exhibit.mesh) else { return };
    let renderer = MeshRenderer {
        mesh: exhibit.mesh.clone().into(),
        voxel_size: 1.0,
        shadow: false,
        lit_amount: 0.7,
        glow: 0.8,
        frame: info.model.frame_at(CLIP, exhibit.seconds),
        pose: vec![PoseLayer { clip: CLIP.into(), time: exhibit.seconds, share: 1.0 }],
        ..MeshRenderer::default()
    };
    let model = ModelView {
        id: EntityId::default(),
        pose: Pose::default(),
        renderer,
        carved: Default::default(),
        clip_speed: 1.0,
    };
    let safe_area = stage.safe_area();
    let safe_shares = Rect::new(safe_area.corner / stage.size, safe_area.extent / stage.size);
    let pose = pose_in_world(exhibit, info, &stage.frame.camera, safe_shares);
    stage.add_model(content, &model, pose, 0.0, 0.0);
    if exhibit.headroom > 0.0 {
        draw_curtain(stage, safe_shares.point(Vec2::splat(exhibit.headroom)).y);
    }
}

/// Hides the world above `headroom`, where enemies wait and come in.
fn draw_curtain(stage: &mut Stage, headroom: f32) {
    let camera = stage.frame.camera;
    // What covers may be drawn after the curtain.
    let to_clip = camera.matrix();
    let is_below = |quad: &Quad| {
        on_screen(quad.middle(), to_clip, Vec2::ONE).is_some_and(|at| at.y > headroom + HEM / 2.0)
    };
    stage.frame.sprites.retain(|(_, quad)| quad.additive > 0.0 || is_below(quad));

    let in_world =
        |x: f32, y: f32| camera.pose.transform_point3(unproject(&camera, vec2(x, y), CURTAIN_DISTANCE));
    let mut strip = |top: f32, bottom: f32, opacity: f32| {
        let corner = in_world(0.0, top);
        let quad = Quad {
            corner,
            across: in_world(1.0, top) - corner,
            down: in_world(0.0, bottom) - corner,
            source: [0.0, 0.0, 1.0, 1.0],
            tint: faded(CURTAIN, opacity),
            additive: 0.0,
        };
        stage.frame.sprites.push((stage.white_pixel.clone(), quad));
    };
    strip(0.0, headroom, 1.0);
    for number in 0..HEM_STRIPS {
        let [top, bottom] = [number, number + 1].map(|edge| edge as f32 / HEM_STRIPS as f32);
        strip(headroom + HEM * top, headroom + HEM * bottom, 1.0 - bottom * bottom);
    }
}

/// The point at `distance` before the camera, in its space, that shows `at` shares from the picture's top left.
fn unproject(camera: &Camera, at: Vec2, distance: f32) -> Vec3 {
    let depth = camera.projection.project_point3(Vec3::NEG_Z * distance).z;
    camera.projection.inverse().project_point3(((at - 0.5) * vec2(2.0, -2.0)).extend(depth))
}

/// `safe_area` is in shares of the picture.
fn pose_in_world(exhibit: &Exhibit, info: &ModelInfo, camera: &Camera, safe_area: Rect) -> Mat4 {
    let middle = unproject(camera, safe_area.point(exhibit.middle), DISTANCE);
    let room = (unproject(camera, safe_area.point(exhibit.middle + exhibit.room), DISTANCE) - middle).abs();

    let origin = Vec3::from(info.model.origin);
    let [low, high] = info.model.bounds.map(|corner| IVec3::from(corner).as_vec3() - origin);
    let extent = (high - low).max(Vec3::ONE);
    let scale = (room.x / extent.x).min(room.y / extent.z.max(extent.y));

    let rotation = exhibit.turn * Quat::from_rotation_x(FRAC_PI_2);
    let before_camera = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, middle);
    let centred = Mat4::from_translation((low + high) / -2.0);
    camera.pose * before_camera * centred
}
