//! The window. A panel gets its own state and the [`Workspace`], and [`App`] carries out the actions that
//! are clicked. The modules are listed from the bottom up.

// What the panels share.
mod camera;
mod command;
mod icons;
mod style;

mod actions;
mod pointer;
mod shortcuts;
mod view;
mod workspace;

mod mesh_import;

mod buttons;
mod dialogs;
mod picture;

// The panels.
mod console;
mod history;
mod menus;
mod outliner;
mod palette;
mod picker;
mod properties;
mod shortcut_sheet;
mod status_bar;
mod timeline;
mod tool_input;
mod toolbar;
mod viewport;

// What lies outside the window.
mod file_commands;
mod flying;
mod open_file;
mod watcher;

mod app;

pub use app::{App, open_window};
pub use shortcuts::shortcut_page;
pub use workspace::Workspace;
