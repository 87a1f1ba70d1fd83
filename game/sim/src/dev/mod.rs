//! What a developer does to a run and a player cannot: edit it by hand, skip ahead, swap its content.

mod children;
mod console;
mod edit;
mod frozen;
mod preview;
mod reload;
mod skip;

pub use console::{ScriptProperty, evaluate, script_properties};
pub use edit::{edit, place};
pub use frozen::FrozenWorld;
pub use preview::{empty_level, path_line};
pub use reload::reload;
pub use skip::{at_event, events};
