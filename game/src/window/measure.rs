//! What a window or a page says of its screen.

use glam::{UVec2, Vec2};
use winit::window::Window;

use crate::stage::Viewport;

/// The viewport of a picture of `size`, and the picture's pixels to one of the window's events.
#[cfg(not(target_family = "wasm"))]
pub fn measure(window: &Window, size: [u32; 2]) -> (Viewport, Vec2) {
    let window_size = UVec2::from(<[u32; 2]>::from(window.inner_size())).max(UVec2::ONE);
    // A picture is no larger than the GPU's largest texture.
    let zoom = UVec2::from(size).as_vec2() / window_size.as_vec2();
    let pixels_a_point = window.scale_factor() as f32 * zoom.max_element();
    (Viewport { pixels_a_point, ..Viewport::default() }, zoom)
}

/// The viewport of a picture of `size`, and the picture's pixels to one of the window's events.
///
/// Events come in CSS pixels times `devicePixelRatio`, but the canvas may have another number of pixels: the
/// GPU limits it, and it ignores the ratio of a phone that a browser's tools emulate.
#[cfg(target_family = "wasm")]
pub fn measure(window: &Window, size: [u32; 2]) -> (Viewport, Vec2) {
    let [width, height, left, top, right, bottom, angle] = crate::platform::page::measure_viewport()[..]
    else {
        return (Viewport::default(), Vec2::ONE);
    };
    let ratio = UVec2::from(size).as_vec2() / Vec2::new(width, height).max(Vec2::ONE);
    let viewport = Viewport {
        pixels_a_point: ratio.max_element(),
        insets: [left * ratio.x, top * ratio.y, right * ratio.x, bottom * ratio.y],
        angle,
    };
    (viewport, ratio / window.scale_factor() as f32)
}
