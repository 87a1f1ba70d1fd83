//! A panel with a heading, text, a table and rows to choose from. Every menu is one.

mod contents;
mod draw;
mod layout;

pub use contents::{KEY_COLUMNS, Line, Panel, Place, Row};
pub use draw::draw_panel;
