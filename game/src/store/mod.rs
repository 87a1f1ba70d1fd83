//! What the game keeps in the data folder, or in a browser's storage.

pub mod copies;
mod document;
pub mod download;
pub mod hangar;
#[cfg(any(target_family = "wasm", test))]
pub mod migration;
pub mod paths;
pub mod replays;
pub mod saves;
mod scores;
mod settings;

pub use document::Document;
pub use scores::{Board, CAMPAIGN, Score, Scores};
pub use settings::{Detail, Settings};
