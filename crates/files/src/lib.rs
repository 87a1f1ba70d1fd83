//! How all three programs touch files: writes that are whole or absent, errors that name the file,
//! text as people save it, and the folders that we keep things in.
//!
//! Internal to Voxcade: this API may change in any release.

mod access;
mod folders;
mod text;

pub use access::{FileError, begin, read, write, write_new, write_unsynced, write_with};
pub use folders::{cache_dir, data_dir, program};
pub use text::{decode_text, printable};
