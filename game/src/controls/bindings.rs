//! What keys and buttons mean. Keys have the names of the web's `KeyboardEvent.code`, which go by
//! their place, so WASD is in the same place on every layout. Buttons start with `Pad`.

use std::collections::BTreeMap;

use voxcade_defs::{Choice, Name};

/// What the player last used, which decides what hints say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Mouse,
    Touch,
}

/// What `{move}`, `{fire}`, `{dash}` and `{bomb}` stand for in a message.
#[derive(Debug, PartialEq)]
pub struct ControlNames {
    pub movement: String,
    pub fire: String,
    pub dash: String,
    pub bomb: String,
}

impl ControlNames {
    fn new(movement: &str, fire: &str, dash: &str, bomb: &str) -> Self {
        Self { movement: movement.into(), fire: fire.into(), dash: dash.into(), bomb: bomb.into() }
    }

    /// A message in the player's own terms.
    pub fn fill_in(&self, message: &str) -> String {
        message
            .replace("{move}", &self.movement)
            .replace("{fire}", &self.fire)
            .replace("{dash}", &self.dash)
            .replace("{bomb}", &self.bomb)
    }
}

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

impl Action {
    pub fn usual_keys(self) -> &'static [&'static str] {
        match self {
            Self::Left => &["ArrowLeft", "KeyA", "PadLeft"],
            Self::Right => &["ArrowRight", "KeyD", "PadRight"],
            Self::Up => &["ArrowUp", "KeyW", "PadUp"],
            Self::Down => &["ArrowDown", "KeyS", "PadDown"],
            Self::Fire => &["Space", "KeyZ", "PadSouth", "PadR2"],
            Self::Dash => &["ShiftLeft", "ShiftRight", "PadWest", "PadL2"],
            Self::Bomb => &["KeyX", "PadEast"],
            Self::Pause => &["KeyP", "PadStart"],
        }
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
            let prefixes = ["Key", "Digit", "Arrow", "Pad"];
            prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)).unwrap_or(key)
        }
    };
    name.to_uppercase()
}

/// The bindings of the settings, over the usual ones.
#[derive(Clone, Copy)]
pub struct Bindings<'a>(pub &'a BTreeMap<String, Vec<Name>>);

impl Bindings<'_> {
    pub fn of(self, action: Action) -> Vec<Name> {
        let usual = || action.usual_keys().iter().map(|&key| key.into()).collect();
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
        let mut changed = self.0.clone();
        let pad = is_pad(key);
        if let Some(other) = self.action(key)
            && other != action
        {
            let mut other_keys = self.of(other);
            other_keys.retain(|other_key| other_key != key);
            if self.on(other, pad).len() == 1 {
                other_keys.extend(self.on(action, pad));
            }
            changed.insert(other.word().to_owned(), other_keys);
        }
        let mut keys = vec![key.clone()];
        keys.extend(self.on(action, !pad));
        changed.insert(action.word().to_owned(), keys);
        changed
    }

    pub fn names(self, device: Device) -> ControlNames {
        match device {
            Device::Mouse => ControlNames::new("DRAG", "LEFT CLICK", "MIDDLE CLICK", "RIGHT CLICK"),
            Device::Touch => ControlNames::new("DRAG", "THE SCREEN", "DASH", "BOMB"),
            Device::Keyboard | Device::Gamepad => ControlNames {
                movement: self.movement_name(device),
                fire: self.first_label(Action::Fire, device),
                dash: self.first_label(Action::Dash, device),
                bomb: self.first_label(Action::Bomb, device),
            },
        }
    }

    fn movement_name(self, device: Device) -> String {
        if device == Device::Gamepad {
            return "STICK".to_owned();
        }
        let directions = [Action::Up, Action::Left, Action::Down, Action::Right];
        let labels = directions.map(|action| self.first_label(action, device));
        if labels == ["UP", "LEFT", "DOWN", "RIGHT"] { "ARROWS".to_owned() } else { labels.join(" ") }
    }

    fn first_label(self, action: Action, device: Device) -> String {
        let keys = self.on(action, device == Device::Gamepad);
        keys.first().map(|key| label(key)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rebinding_replaces_one_device_and_never_leaves_an_action_without_a_key() {
        let changed = Bindings(&BTreeMap::new()).with(Action::Fire, &"KeyX".into());
        let bindings = Bindings(&changed);
        assert_eq!(bindings.names(Device::Keyboard), ControlNames::new("ARROWS", "X", "SHIFT", "SPACE"));
        assert_eq!(bindings.names(Device::Gamepad), ControlNames::new("STICK", "A", "X", "B"));
        assert_eq!(
            ["KeyX", "KeyZ"].map(|key| bindings.action(&key.into())),
            [Action::Fire, Action::Bomb].map(Some)
        );
    }
}
