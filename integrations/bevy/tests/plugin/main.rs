//! The plugin in a Bevy app with no window, on packs that the real `voxbake` bakes from `tests/source`.
//! `scripts/test-bevy` runs these.

mod game;

mod models;
mod reloading;
mod rigs;
mod sprites;
mod tables;
