//! End-to-end tests of the real `voxcade`. Each runs in a folder of its own.
#![allow(clippy::unwrap_used)]

// Making inputs.
mod project;

// One topic each.
mod campaign;
mod commands;
mod fixtures;
mod guide;
mod packs;
mod screenshots;
mod scripting;
mod stored;
#[cfg(target_os = "linux")]
mod window;
