//! The components. To add one, declare it here, put it in the list, and give it a system.

mod behaviour;
mod combat;
mod light;
mod list;
mod movement;
pub(crate) mod overrides;
mod presentation;

pub use behaviour::*;
pub use combat::*;
pub use light::*;
pub use movement::*;
pub use overrides::{State, StateMachine, TimedEffect, Transition, Undo};
pub use presentation::*;
