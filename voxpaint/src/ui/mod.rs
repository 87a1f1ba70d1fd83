//! The window. A panel gets its own state and the [`Workspace`], and [`App`] carries out the actions that
//! are clicked. The modules are listed from the bottom up.

// What the panels share.
mod camera;
mod command;
mod icons;
mod keyboard;
mod style;

mod actions;
mod pointer;
mod posing;
mod references;
mod rename;
mod render_options;
mod shortcuts;
mod thumbnail;
mod view;
mod workspace;

mod export_options;
mod mesh_import;

mod buttons;
mod dialogs;
mod picture;

// The viewport.
mod gizmo;
mod marks;
mod skeleton;
mod tool_input;
mod viewport;

// The panels.
mod browser;
mod color_use;
mod command_palette;
mod console;
mod history;
mod layers;
mod menus;
mod operation_fields;
mod operation_panel;
mod outliner;
mod palette;
mod picker;
mod properties;
mod rig;
mod scene_panel;
mod shortcut_sheet;
mod status_bar;
mod timeline;
mod tool_options;
mod toolbar;

// What lies outside the window.
mod clipboard;
mod file_commands;
mod flying;
mod open_file;
mod opening;
mod render_view;
mod saving;
mod tabs;
mod tasks;
mod watcher;

mod app;

pub use app::{App, open_window};
pub use shortcuts::shortcut_page;
pub use workspace::Workspace;
