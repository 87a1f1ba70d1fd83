//! `voxcade`: plays packs in a window or a browser, or runs them without either.
//!
//! Internal to Voxcade: this API may change in any release.
//!
//! The modules are listed from the bottom up, and each uses only those above it in this file.

// What every module may use.
mod failure;
mod notices;
mod text;
mod words;

// The machine, and what is kept on it.
mod platform;
mod store;

// Content and runs.
mod campaign;
mod packs;
mod run;

// Input and output.
mod audio;
mod controls;
mod stage;

// The game in real time, and the screens around it.
mod session;

mod game;

mod menus;

mod app;

// The window, and the ways in.
mod quitting;
mod window;

#[cfg(dev)]
mod dev;
#[cfg(edit)]
mod edit;

#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(target_family = "wasm")]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[cfg(edit)]
pub use cli::main_with_editor;
