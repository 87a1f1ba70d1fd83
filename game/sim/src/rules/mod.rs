//! What several systems do, and scripts too. None of it runs by itself.

pub mod area;
mod box_tree;
pub mod broad_phase;
pub mod carving;
pub mod clips;
pub mod damage;
pub mod motion;
pub mod objectives;
pub mod places;
pub mod players;
pub mod probes;
pub mod signals;
pub mod solid;
pub mod spawning;
pub mod walls;
