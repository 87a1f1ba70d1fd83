//! The parts of the picture that can be clicked or touched.

use super::rect::Rect;
use crate::controls::MenuInput;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hotspot {
    /// In pixels.
    pub area: Rect,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// Takes a row of a menu, or steps its value forwards.
    Row(usize),
    /// Steps a row's value backwards.
    RowBackwards(usize),
    /// Holds the action with this bit.
    Action(u32),
    Pause,
    MenuInput(MenuInput),
    /// Seeks in a replay.
    Timeline,
}
