//! What each screen shows and offers, and what a press does to it. `app` carries out what is chosen.

mod command;
mod files;
mod front;
mod menu;
mod options;
mod players;
mod questions;
mod records;
mod results;
mod screen;
mod setting;
mod signing;
mod stack;

pub use command::Command;
pub use files::{download_words, pick_words};
pub use menu::{Context, Menu};
pub use questions::Question;
pub use records::{ReplayEntry, ScoreBoard};
#[cfg(not(target_family = "wasm"))]
pub use results::outcome;
pub use screen::Screen;
pub use setting::{chosen_ship, neighbour};
pub use stack::{Origin, Reaction, Screens};
