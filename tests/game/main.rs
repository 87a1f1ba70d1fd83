//! End-to-end tests of the real `voxcade`. Each runs in a folder of its own.
#![allow(clippy::unwrap_used)]

// Making inputs.
#[cfg(target_os = "linux")]
mod player;
mod project;

// One topic each.
mod arena;
mod campaign;
mod commands;
#[cfg(target_os = "linux")]
mod editor;
mod fixtures;
mod guide;
#[cfg(target_os = "linux")]
mod live;
#[cfg(target_os = "linux")]
mod menus;
mod packs;
mod release;
mod rigs;
mod screenshots;
mod scripting;
mod shipping;
mod stored;
#[cfg(target_os = "linux")]
mod window;
