//! One renderer for the painter and the game: instanced voxel meshes, loose cubes, sprites and lines,
//! with shadows, point lights and bloom, to a window or a texture.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! Upload meshes and atlases once, fill a [`Frame`] and hand it to [`Renderer::draw`]. Space is
//! right-handed and Y up. It stays within WebGL2's limits, and its draw calls grow with the distinct
//! meshes and atlases in a frame, not with how often each appears. Only the low quality spends some more,
//! on leaving out the unseen parts of a few large meshes.

#![allow(missing_docs)]

mod backdrop;
mod batch;
mod bindings;
mod culling;
mod doubler;
mod draw_calls;
mod frame;
mod globals;
mod gpu;
mod haze;
mod light_maps;
mod light_tiles;
mod lighting;
mod mesh_layout;
mod pass;
mod passes;
mod pipelines;
mod quality;
mod renderer;
mod resources;
mod setup;
mod shaders;
mod targets;
mod wayland;

pub use frame::{Camera, Cube, Frame, Instance, LinePoint, Quad};
pub use gpu::{Gpu, GpuError, WindowSurface, backends};
pub use lighting::{Lighting, PointLight, Ripple, linear};
pub use quality::{Quality, Style};
pub use renderer::Renderer;
pub use resources::{GpuAtlas, GpuMesh, GpuPalette};
pub use wayland::silence_wayland;
