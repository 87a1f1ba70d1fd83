//! At the low quality, large soft sprites of light are drawn with the bloom, where they cover a sixteenth of
//! the pixels. Nothing hides them there, so they must be faint or near the play plane.

use glam::{Mat4, Vec2};

use crate::backdrop::FAR;
use crate::frame::{Camera, Quad};
use crate::lighting::linear;

/// In pixels of the scene, the least width of haze and of each of its texels.
const WIDE_SPRITE: f32 = 120.0;
const WIDE_TEXEL: f32 = 2.0;
/// What is higher than this is in front of the scenery.
const NEAR_THE_PLANE: f32 = -5.0;
/// Light that is fainter than this may lie over what should hide it.
const FAINT: f32 = 0.1;

pub struct Haze {
    to_clip: Mat4,
    /// Of what is one unit from the eye.
    pixels_a_unit: f32,
    /// Below this, a sprite may be in the backdrop instead.
    lowest: f32,
}

impl Haze {
    /// For a scene of so many `rows` of pixels.
    pub fn new(camera: &Camera, rows: u32) -> Self {
        Self {
            to_clip: camera.matrix(),
            pixels_a_unit: camera.projection.y_axis.y * rows as f32 / 2.0,
            lowest: -FAR * camera.pose.w_axis.y,
        }
    }

    pub fn takes(&self, quad: &Quad) -> bool {
        let middle = quad.middle();
        if quad.additive == 0.0 || middle.y <= self.lowest {
            return false;
        }
        let distance = (self.to_clip * middle.extend(1.0)).w;
        let pixels = Vec2::new(quad.across.length(), quad.down.length()) * self.pixels_a_unit / distance;
        let [.., texels_across, _] = quad.source;
        let light = || linear(quad.tint).max_element() * f32::from(quad.tint[3]) / 255.0 * quad.additive;
        pixels.min_element() >= WIDE_SPRITE
            && pixels.x >= WIDE_TEXEL * texels_across
            && (middle.y > NEAR_THE_PLANE || light() < FAINT)
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::FRAC_PI_2;

    use glam::{Vec3, vec3};

    use super::*;

    #[test]
    fn only_large_soft_light_that_nothing_need_hide_is_haze() {
        let pose = Mat4::from_translation(Vec3::Y * 30.0) * Mat4::from_rotation_x(-FRAC_PI_2);
        let haze = Haze::new(&Camera::orthographic(pose, 400.0, 1.0, [1.0, 500.0]), 400);
        let mist = Quad {
            corner: Vec3::ZERO,
            across: Vec3::X * 200.0,
            down: Vec3::Z * 200.0,
            source: [0.0, 0.0, 64.0, 64.0],
            tint: [255; 4],
            additive: 1.0,
        };
        let deep = Quad { corner: vec3(0.0, -20.0, 0.0), ..mist };
        let faint = Quad { tint: [255, 255, 255, 20], ..deep };
        assert!(haze.takes(&mist) && haze.takes(&faint));
        for other in [
            deep,
            Quad { additive: 0.0, ..mist },
            Quad { down: Vec3::Z * 20.0, ..mist },
            Quad { source: [0.0, 0.0, 128.0, 128.0], ..mist },
            Quad { corner: vec3(0.0, -70.0, 0.0), ..faint },
        ] {
            assert!(!haze.takes(&other), "{other:?}");
        }
    }
}
