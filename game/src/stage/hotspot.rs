//! The parts of the picture that can be clicked or touched.

use glam::Vec2;

use crate::controls::MenuInput;

/// A rectangle in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Hotspot {
    pub corner: Vec2,
    pub extent: Vec2,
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

impl Hotspot {
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.corner).all() && point.cmplt(self.corner + self.extent).all()
    }
}
