//! Everything that the painter reads and writes. Errors are sentences that name the file.

pub mod clipboard;
mod disk;
mod error;
mod meshes;
mod models;
mod origin;
pub mod palettes;
pub mod pictures;
pub mod recovery;
pub mod settings;

pub(crate) use disk::read;
pub use disk::{extension, modified, read_text};
pub use error::FileError;
pub use meshes::{MeshFile, is_mesh};
pub use models::{Loaded, can_save, losses, open, parse, save};
pub use origin::Origin;
