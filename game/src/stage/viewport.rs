//! The screen that the picture is shown on.

use glam::{Vec2, vec2};

use super::rect::Rect;

/// The least width and height of what a finger must hit, in points.
const FINGER: f32 = 44.0;

/// A point is a CSS pixel in a browser, and a logical pixel on a desktop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    pub pixels_a_point: f32,
    /// The pixels that a notch or a bar may hide at the left, top, right and bottom.
    pub insets: [f32; 4],
    /// The degrees by which the device is turned.
    pub angle: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { pixels_a_point: 1.0, insets: [0.0; 4], angle: 0.0 }
    }
}

impl Viewport {
    /// The least width and height of what a finger must hit, in pixels.
    pub fn finger(&self) -> f32 {
        (FINGER * self.pixels_a_point).ceil()
    }

    /// What nothing hides of a picture of `size`. It is at least half as wide and as high.
    pub fn safe_area(&self, size: Vec2) -> Rect {
        let [left, top, right, bottom] = self.insets;
        let within_reason = |inset: Vec2| inset.max(Vec2::ZERO).min(size / 4.0);
        Rect::between(within_reason(vec2(left, top)), size - within_reason(vec2(right, bottom)))
    }
}
