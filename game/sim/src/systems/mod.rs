//! The systems: free functions, each over the data that it reads and writes. `tick` lists them in order.

pub mod animation;
mod coasting;
pub mod collisions;
pub mod following;
pub mod formations;
pub mod homing;
pub mod joints;
pub mod lifetimes;
pub mod machines;
pub mod movement;
mod nearest;
pub mod players;
pub mod presentation;
pub mod revival;
pub mod sliding;
pub mod timeline;
pub mod weapons;
