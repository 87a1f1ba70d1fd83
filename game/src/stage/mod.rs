//! From a world to a frame for the renderer.
//!
//! [`draw_world`] starts a frame on a [`Stage`], and each other `draw_` function adds a layer to it.

mod camera;
mod canvas;
mod colors;
mod effects;
mod exhibit;
mod gpu_cache;
mod hotspot;
mod hud;
mod light;
mod lod;
mod notices;
mod panel;
mod pen;
mod rect;
mod scene;
mod tier;
mod transport;
mod viewport;

#[cfg(dev)]
pub use camera::on_screen;
pub use canvas::Stage;
pub use exhibit::{Exhibit, draw_exhibit};
pub use hotspot::{Hotspot, Target};
pub use hud::{Hud, draw_hud};
pub use notices::draw_notices;
pub use panel::{Line, Panel, Place, Row, draw_panel};
pub use rect::Rect;
pub use scene::{SceneOptions, draw_world};
pub use tier::{Governor, Tier};
pub use transport::{draw_transport, transport_height};
pub use viewport::Viewport;

#[cfg(test)]
mod tests;
