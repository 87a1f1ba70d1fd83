//! Fitting a level's camera to a picture of any shape.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3, vec2};
use voxcade_defs::{Level, components};
use voxcade_render::Camera;
use voxcade_sim::Pose;

use super::rect::Rect;

/// A window narrower than this shows more above and below, instead of less at the sides.
pub const NARROWEST: f32 = 4.0 / 3.0;
/// How near and how far the camera sees, unless the field is very large.
const DEPTH_RANGE: [f32; 2] = [0.25, 1000.0];
/// A field that is longer than this stretches the range of depths with it.
const LARGE_FIELD: f32 = 250.0;
/// In an upright picture, the height that shows the world, in widths. The rest is for the HUD and a thumb,
/// and hides where scenery ends and enemies wait.
const BAND_HEIGHT: f32 = 1.0;
/// The share of that rest which is above the world.
const SHARE_ABOVE_BAND: f32 = 0.3;

pub fn fit(eye: &Pose, lens: &components::Camera, level: &Level, size: Vec2) -> Camera {
    let aspect = size.x / size.y;
    let stretch = (NARROWEST / aspect).max(1.0);
    let depth_scale = (Vec2::from(level.field).max_element() / LARGE_FIELD).max(1.0);
    let depths = DEPTH_RANGE.map(|depth| depth * depth_scale);
    if lens.orthographic_height > 0.0 {
        Camera::orthographic(eye.matrix(), lens.orthographic_height * stretch, aspect, depths)
    } else {
        let angle = 2.0 * ((lens.field_of_view.to_radians() / 2.0).tan() * stretch).atan();
        Camera::perspective(eye.matrix(), angle, aspect, depths)
    }
}

/// The rows of an upright picture that do not show the world.
pub fn spare_rows(size: Vec2) -> f32 {
    (size.y - BAND_HEIGHT * size.x).max(0.0)
}

/// Centres the camera on the rows that are not spare, and returns those.
pub fn letterbox(camera: &mut Camera, size: Vec2, safe_area: Rect, spare_rows: f32) -> Range<f32> {
    let hidden_rows = size.y - safe_area.extent.y;
    let safe_rows = (spare_rows - hidden_rows).max(0.0);
    let top = (safe_area.corner.y + SHARE_ABOVE_BAND * safe_rows).min(spare_rows);
    let lift = Vec3::Y * (spare_rows - 2.0 * top) / size.y;
    camera.projection = Mat4::from_translation(lift) * camera.projection;
    top..top + size.y - spare_rows
}

/// Moves the world down a wide picture, so that its field begins below `headroom`, a share of the height.
pub fn make_headroom(camera: &mut Camera, size: Vec2, headroom: f32) {
    /// The share of a wide picture that is above the field anyway.
    const MARGIN: f32 = 0.1;
    if size.x >= NARROWEST * size.y {
        let drop = 2.0 * (headroom - MARGIN).max(0.0);
        camera.projection = Mat4::from_translation(Vec3::NEG_Y * drop) * camera.projection;
    }
}

/// Where a point of the world is in a picture of `size`, unless it is behind the camera.
pub fn on_screen(point: Vec3, to_clip: Mat4, size: Vec2) -> Option<Vec2> {
    let clip = to_clip * point.extend(1.0);
    let is_in_front = clip.z > 0.0 && clip.w > 0.0;
    is_in_front.then(|| (vec2(clip.x, -clip.y) / clip.w / 2.0 + 0.5) * size)
}
