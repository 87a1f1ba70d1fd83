//! From a world to a frame for the renderer.

mod hotspot;
mod hud;
mod library;
mod notices;
mod panel;
mod pen;
mod scene;
mod show;
mod transport;

use glam::{UVec2, Vec2};
pub use hotspot::{Hotspot, Target};
pub use hud::Hud;
use library::Library;
pub use panel::{Line, Panel, Place, Row};
#[cfg(not(target_family = "wasm"))]
pub use scene::on_screen;
pub use scene::{Exhibit, Look};
pub use show::Show;
use voxcade_render::{Frame, Gpu, GpuAtlas, Quality, Renderer};
use voxcade_sim::World;

/// What a software adapter on two cores can shade at a playable rate.
const LOW_QUALITY_PIXELS: u32 = 854 * 480;

/// A renderer, with the meshes and atlases that it has been given.
pub struct Stage {
    pub renderer: Renderer,
    pub frame: Frame,
    /// The topmost last.
    pub hotspots: Vec<Hotspot>,
    size: Vec2,
    /// The rows of the picture that show the world.
    band: std::ops::Range<f32>,
    library: Library,
    white: GpuAtlas,
}

impl Stage {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, quality: Quality) -> Self {
        let mut renderer = Renderer::new(gpu, format, quality);
        if quality == Quality::Plain {
            renderer.max_pixels = LOW_QUALITY_PIXELS;
        }
        let white = renderer.atlas([1, 1], &[[255; 4]]);
        Self {
            renderer,
            frame: Frame::default(),
            hotspots: Vec::new(),
            size: Vec2::ZERO,
            band: 0.0..0.0,
            library: Library::default(),
            white,
        }
    }

    /// Starts a frame with the world as it is when `share` of its last tick has passed.
    pub fn compose(&mut self, world: &World, show: &Show, share: f32, look: &Look, size: [u32; 2]) {
        self.frame.clear();
        self.hotspots.clear();
        self.size = UVec2::from(size).as_vec2();
        self.library.begin_frame(world.content());
        scene::compose(self, world, show, share, look);
    }
}
