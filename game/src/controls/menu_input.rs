//! The keys and buttons of the menus.

/// What a key does in the menus. These cannot be changed, so no setting can lock the player out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuInput {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    Restart,
    Quit,
    Delete,
}

impl MenuInput {
    pub fn of(key: &str) -> Option<Self> {
        Some(match key {
            "ArrowUp" | "KeyW" | "PadUp" | "PadStickUp" => Self::Up,
            "ArrowDown" | "KeyS" | "PadDown" | "PadStickDown" => Self::Down,
            "ArrowLeft" | "KeyA" | "PadLeft" | "PadStickLeft" => Self::Left,
            "ArrowRight" | "KeyD" | "PadRight" | "PadStickRight" => Self::Right,
            "Enter" | "NumpadEnter" | "Space" | "KeyZ" | "PadSouth" | "PadStart" => Self::Accept,
            "Escape" | "Backspace" | "PadEast" | "PadSelect" => Self::Back,
            "KeyR" | "PadNorth" => Self::Restart,
            "KeyQ" => Self::Quit,
            "Delete" | "PadWest" => Self::Delete,
            _ => return None,
        })
    }

    pub fn is_direction(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}
