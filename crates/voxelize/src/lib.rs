//! Turns polygon meshes into voxels: a shell with no holes, or a solid.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! A reader fills a [`Mesh`], and [`voxelize`] gives its voxels in true colour, Z up. Nothing here knows a
//! file or a palette. The result is the same on every machine and with any number of threads.

mod error;
mod material;
mod mesh;
mod polygon;

mod lattice;
mod run;
mod triangle;

mod placed;

mod shell;
mod solid;

mod parts;

pub use error::Error;
pub use lattice::{MAX_SIZE, size_in_voxels};
pub use material::{Alpha, Material, Texture, Wrap, linear_color};
pub use mesh::{MAX_TRIANGLES, Mesh, Surface, Up};
pub use parts::{Part, Settings, voxelize};
pub use polygon::{Triangulator, strip_triangles};
pub use run::Run;
