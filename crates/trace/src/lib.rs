//! A path tracer for voxels: a scene and settings in, pixels out. It knows no GPU, window or file.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! Y is up. Only exactly rounded arithmetic and `libm` are used, and a sample's random numbers depend on
//! its pixel and its number alone. So every machine gives the same bytes, on any number of threads.
//!
//! ```
//! use glam::{Affine3A, Vec3};
//! use voxcade_trace::{Camera, Finish, Instance, Lighting, Model, Render, Scene, Shot};
//! use voxcade_voxel::{Palette, Run};
//!
//! let bar = [Run { start: [0; 3], extra: 3, color: 1 }];
//! let instances = vec![Instance { shape: 0, transform: Affine3A::IDENTITY }];
//! let model = Model { palette: &Palette::default(), shapes: vec![&bar], instances };
//! let camera = Camera { yaw: 30.0, pitch: 30.0, ..Camera::default() }.fitted(model.corners(), 1.0);
//! let shot = Shot { size: [32, 32], smooth: true, camera, lighting: Lighting::DAY, ground: Some(0.0) };
//!
//! let scene = Scene::new(&model)?;
//! let mut render = Render::new(&scene, &shot);
//! render.add_samples(16);
//! let pixels = render.develop(&Finish::default());
//! assert_eq!(pixels[16 * 32 + 16][3], 255);
//! # Ok::<(), voxcade_trace::TooLarge>(())
//! ```
//!
//! The modules are listed so that each imports only earlier ones.

mod directions;
mod model;
mod sampler;

mod geometry;
mod microfacet;

mod camera;
mod lighting;
mod material;

mod lamps;
mod scene;

mod film;
mod paths;

mod denoise;
mod develop;

mod render;

pub use camera::Camera;
pub use develop::Finish;
pub use lighting::{Lighting, Sky, Sun};
pub use material::glow_strength;
pub use model::{Instance, Model, TooLarge};
pub use render::Render;
pub use scene::{Scene, Shot};
