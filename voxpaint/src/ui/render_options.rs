//! What the artist has chosen for the Render view.

use eframe::egui::Vec2;
use pipeline::Tracing;

use super::camera::Orbit;
use crate::rendering::Setup;

/// The longest side of a saved picture.
pub const LARGEST_PICTURE: u32 = 4096;

#[derive(Clone, Copy, PartialEq)]
pub enum Background {
    /// The one that suits the lighting.
    Backdrop,
    Color,
    Clear,
}

#[derive(Clone, Copy)]
pub struct RenderOptions {
    pub is_on: bool,
    pub tracing: Tracing,
    pub background: Background,
    /// In sRGB.
    pub color: [u8; 3],
    /// The longer side of a saved picture, which has the shape of the viewport.
    pub picture_size: u32,
    /// The width and height of a turntable.
    pub turntable_size: u32,
    pub turntable_frames: u32,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            is_on: false,
            tracing: Tracing { samples: 128, focus: Some([0.5; 2]), ..Tracing::default() },
            background: Background::Backdrop,
            color: [255; 3],
            picture_size: 1600,
            turntable_size: 400,
            turntable_frames: 48,
        }
    }
}

impl RenderOptions {
    pub fn setup(&self, orbit: &Orbit, size: [u32; 2]) -> Setup {
        let background = match self.background {
            Background::Backdrop => Some(self.tracing.preset.backdrop()),
            Background::Color => Some(self.color),
            Background::Clear => None,
        };
        Setup { size, camera: orbit.for_tracer(), tracing: self.tracing, background }
    }
}

/// The pixels of a picture of this shape whose longer side has so many.
pub fn size_like(shape: Vec2, longer_side: u32) -> [u32; 2] {
    let size = shape / shape.max_elem() * longer_side as f32;
    [size.x, size.y].map(|side| (side.round() as u32).max(1))
}
