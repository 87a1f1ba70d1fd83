//! A model that a menu holds up in front of the camera.

use std::f32::consts::FRAC_PI_2;

use glam::{IVec3, Mat4, Quat, Vec2, Vec3, vec2};
use voxcade_defs::components::{MeshRenderer, PoseLayer};
use voxcade_defs::{EntityId, Name};
use voxcade_render::Camera;
use voxcade_sim::{Content, ModelInfo, ModelView, Pose};

use super::canvas::Stage;

/// From the camera, in world units.
const DISTANCE: f32 = 3.0;
/// What it plays, if it has such a clip.
const CLIP: &str = "idle";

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

pub fn draw_exhibit(stage: &mut Stage, content: &Content, exhibit: &Exhibit) {
    let Some(info) = content.model(&exhibit.mesh) else { return };
    let renderer = MeshRenderer {
        mesh: exhibit.mesh.clone().into(),
        voxel_size: 1.0,
        shadow: false,
        lit_amount: 0.7,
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
    let pose = pose_in_world(exhibit, info, &stage.frame.camera);
    stage.add_model(content, &model, pose, 0.0, 0.0);
}

fn pose_in_world(exhibit: &Exhibit, info: &ModelInfo, camera: &Camera) -> Mat4 {
    let depth = camera.projection.project_point3(Vec3::NEG_Z * DISTANCE).z;
    let from_clip = camera.projection.inverse();
    let unproject = |at: Vec2| from_clip.project_point3(((at - 0.5) * vec2(2.0, -2.0)).extend(depth));
    let middle = unproject(exhibit.middle);
    let room = (unproject(exhibit.middle + exhibit.room) - middle).abs();

    let origin = Vec3::from(info.model.origin);
    let [low, high] = info.model.bounds.map(|corner| IVec3::from(corner).as_vec3() - origin);
    let extent = (high - low).max(Vec3::ONE);
    let scale = (room.x / extent.x).min(room.y / extent.z.max(extent.y));

    let rotation = exhibit.turn * Quat::from_rotation_x(FRAC_PI_2);
    let before_camera = Mat4::from_scale_rotation_translation(Vec3::splat(scale), rotation, middle);
    let centred = Mat4::from_translation((low + high) / -2.0);
    camera.pose * before_camera * centred
}
