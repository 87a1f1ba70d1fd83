//! How all three programs touch files: writes that are whole or absent, errors that name the file,
//! text as people save it, standard output, and the folders that we keep things in.
//!
//! Internal to Voxcade: this API may change in any release.

#![allow(missing_docs)]

mod access;
#[cfg_attr(not(windows), path = "no_console.rs")]
pub mod console;
mod devices;
mod folders;
mod rename;
mod slot;
mod stdout;
mod text;

pub use access::{FileError, Staged, begin, read, stage, write, write_new, write_unsynced, write_with};
pub use devices::is_device_name;
pub use folders::{cache_dir, data_dir, data_dir_of, program, slug};
pub use rename::rename;
pub use slot::{SHIPPED_ICON, SHIPPED_PACK, Slot};
pub use stdout::{StdoutError, write_stdout};
pub use text::{SavedText, decode_text, printable};
