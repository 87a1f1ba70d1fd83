//! What keys and buttons mean. Keys have the names of the web's `KeyboardEvent.code`, which go by
//! their place, so WASD is in the same place on every layout. Buttons start with `Pad`.

use std::collections::BTreeMap;

use voxcade_defs::{Choice, Name};

/// What a key does in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Choice)]
pub enum Action {
    /// Move left
    Left,
    /// Move right
    Right,
    /// Move up
    Up,
    /// Move down
    Down,
    /// Fire
    Fire,
    /// Dash
    Dash,
    /// Bomb
    Bomb,
    /// Pause
    Pause,
}

/// In the order of the actions.
const USUAL: [&[&str]; 8] = [
    &["ArrowLeft", "KeyA", "PadLeft"],
    &["ArrowRight", "KeyD", "PadRight"],
    &["ArrowUp", "KeyW", "PadUp"],
    &["ArrowDown", "KeyS", "PadDown"],
    &["Space", "KeyZ", "PadSouth", "PadR2"],
    &["ShiftLeft", "ShiftRight", "PadWest", "PadL2"],
    &["KeyX", "PadEast"],
    &["KeyP", "PadStart"],
];

/// What a key does in the menus. These cannot be changed, so no setting can lock the player out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    Retry,
    Quit,
    Delete,
}

impl Nudge {
    pub fn of(key: &str) -> Option<Self> {
        Some(match key {
            "ArrowUp" | "KeyW" | "PadUp" | "PadStickUp" => Self::Up,
            "ArrowDown" | "KeyS" | "PadDown" | "PadStickDown" => Self::Down,
            "ArrowLeft" | "KeyA" | "PadLeft" | "PadStickLeft" => Self::Left,
            "ArrowRight" | "KeyD" | "PadRight" | "PadStickRight" => Self::Right,
            "Enter" | "NumpadEnter" | "Space" | "KeyZ" | "PadSouth" | "PadStart" => Self::Accept,
            "Escape" | "Backspace" | "PadEast" | "PadSelect" => Self::Back,
            "KeyR" | "PadNorth" => Self::Retry,
            "KeyQ" => Self::Quit,
            "Delete" | "PadWest" => Self::Delete,
            _ => return None,
        })
    }
}

pub fn is_pad(key: &str) -> bool {
    key.starts_with("Pad")
}

/// What players call a key.
pub fn label(key: &str) -> String {
    let name = match key {
        "PadSouth" => "A",
        "PadEast" => "B",
        "PadWest" => "X",
        "PadNorth" => "Y",
        "ShiftLeft" => "Shift",
        "ControlLeft" => "Ctrl",
        "ShiftRight" => "RShift",
        "ControlRight" => "RCtrl",
        _ => {
            ["Key", "Digit", "Arrow", "Pad"].iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key)
        }
    };
    name.to_uppercase()
}

/// The bindings of the settings, over the usual ones.
#[derive(Clone, Copy)]
pub struct Bindings<'a>(pub &'a BTreeMap<String, Vec<Name>>);

impl Bindings<'_> {
    pub fn of(self, action: Action) -> Vec<Name> {
        let usual = || USUAL[action as usize].iter().map(|&key| key.into()).collect();
        self.0.get(action.word()).cloned().unwrap_or_else(usual)
    }

    pub fn action(self, key: &Name) -> Option<Action> {
        Action::ALL.iter().copied().find(|&action| self.of(action).contains(key))
    }

    /// An action's keys, or its gamepad buttons.
    pub fn on(self, action: Action, pad: bool) -> Vec<Name> {
        self.of(action).into_iter().filter(|key| is_pad(key) == pad).collect()
    }

    /// The bindings in which `key` is the one key, or the one button, of `action`. An action that is left
    /// with none takes those that this one had.
    pub fn with(self, action: Action, key: &Name) -> BTreeMap<String, Vec<Name>> {
        let (mut changed, pad) = (self.0.clone(), is_pad(key));
        if let Some(other) = self.action(key).filter(|&other| other != action) {
            let mut keys: Vec<_> = self.of(other).into_iter().filter(|own| own != key).collect();
            keys.extend(self.on(action, pad).into_iter().filter(|_| self.on(other, pad).len() == 1));
            changed.insert(other.word().to_owned(), keys);
        }
        changed.insert(action.word().to_owned(), [vec![key.clone()], self.on(action, !pad)].concat());
        changed
    }

    /// What `{move}`, `{fire}`, `{dash}` and `{bomb}` stand for on a device.
    pub fn labels(self, device: super::Device) -> [String; 4] {
        let first = |action: Action| {
            let keys = self.on(action, device == super::Device::Gamepad);
            keys.first().map(|key| label(key)).unwrap_or_default()
        };
        let ways = [Action::Up, Action::Left, Action::Down, Action::Right].map(first);
        let moving = match device {
            super::Device::Mouse => {
                return ["DRAG", "LEFT CLICK", "MIDDLE CLICK", "RIGHT CLICK"].map(String::from);
            }
            super::Device::Touch => return ["DRAG", "THE SCREEN", "DASH", "BOMB"].map(String::from),
            super::Device::Gamepad => "STICK".to_owned(),
            super::Device::Keyboard if ways == ["UP", "LEFT", "DOWN", "RIGHT"] => "ARROWS".to_owned(),
            super::Device::Keyboard => ways.join(" "),
        };
        [moving, first(Action::Fire), first(Action::Dash), first(Action::Bomb)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::controls::Device;

    #[test]
    fn rebinding_replaces_one_device_and_never_leaves_an_action_without_a_key() {
        let changed = Bindings(&BTreeMap::new()).with(Action::Fire, &"KeyX".into());
        let bindings = Bindings(&changed);
        assert_eq!(bindings.labels(Device::Keyboard), ["ARROWS", "X", "SHIFT", "SPACE"]);
        assert_eq!(bindings.labels(Device::Gamepad), ["STICK", "A", "X", "B"]);
        assert_eq!(
            ["KeyX", "KeyZ"].map(|key| bindings.action(&key.into())),
            [Action::Fire, Action::Bomb].map(Some)
        );
    }
}
