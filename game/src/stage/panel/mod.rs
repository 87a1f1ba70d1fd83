//! A panel with a heading, text, a table and rows to choose from. Every menu is one.

mod contents;
mod draw;
mod fit;
mod layout;
mod rows;

pub use contents::{Line, Panel, Place, Row};
pub use draw::draw_panel;
