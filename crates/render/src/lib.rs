//! One renderer for the painter and the game: instanced voxel meshes, loose cubes, sprites and lines,
//! with shadows and glow, to a window or a texture.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! Upload meshes and atlases once, fill a [`Frame`] and hand it to [`Renderer::draw`]. Space is
//! right-handed and Y up. It stays within WebGL2's limits, and its draw calls grow with the distinct
//! meshes and atlases in a frame, not with how often each appears.

#![allow(missing_docs)]

mod batch;
mod bindings;
mod culling;
mod draw_calls;
mod frame;
mod globals;
mod gpu;
mod mesh_layout;
mod pass;
mod pipelines;
mod quality;
mod renderer;
mod resources;
mod shaders;
mod targets;
mod wayland;

pub use frame::{Camera, Cube, Frame, Instance, Lighting, LinePoint, Quad, linear};
pub use gpu::{Gpu, GpuError, WindowSurface};
pub use quality::Quality;
pub use renderer::Renderer;
pub use resources::{GpuAtlas, GpuMesh, GpuPalette};
pub use wayland::silence_wayland;
