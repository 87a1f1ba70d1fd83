//! The editor on real folders: its logic, and then its panels without a screen.
#![allow(clippy::unwrap_used)]

mod project;
mod screen;

mod definitions;
mod events;
mod files;
mod levels;
mod mods;
mod panels;
mod scrubbing;
