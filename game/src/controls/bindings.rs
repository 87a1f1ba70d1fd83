//! What keys and buttons mean. Keys have the names of the web's `KeyboardEvent.code`, which go by
//! their place, so WASD is in the same place on every layout. Buttons start with `Pad`.

use std::collections::BTreeMap;

use voxcade_defs::Name;
use voxcade_sim::{Content, Scheme};

use crate::store::Settings;

const PAUSE_KEYS: [&str; 2] = ["KeyP", "PadStart"];

/// The keys and buttons that the player has chosen, by the stored name of their control.
pub type Chosen = BTreeMap<String, Vec<Name>>;

/// In the order in which definitions give an axis its keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Up,
    Left,
    Down,
    Right,
}

/// What a key does in play. Its indices are into the scheme's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Axis(usize, Way),
    Action(usize),
    Pause,
}

/// A side of a keyboard that two players share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Left,
    Right,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    fn word(self) -> &'static str {
        ["up", "left", "down", "right"][self as usize]
    }
}

impl Half {
    pub const ALL: [Self; 2] = [Self::Left, Self::Right];
}

pub fn is_pad(key: &str) -> bool {
    key.starts_with("Pad")
}

/// The player's keys, over those that the game gives.
#[derive(Clone, Copy)]
pub struct Bindings<'a> {
    pub scheme: &'a Scheme,
    pub chosen: &'a Chosen,
    /// None for the whole keyboard and a gamepad.
    pub half: Option<Half>,
}

impl<'a> Bindings<'a> {
    pub fn new(content: &'a Content, settings: &'a Settings) -> Self {
        Self { scheme: content.scheme(), chosen: settings.chosen_keys(content), half: None }
    }

    pub fn for_half(self, half: Option<Half>) -> Self {
        Self { half, ..self }
    }

    /// In the order of the controls screen.
    pub fn controls(self) -> Vec<Control> {
        let ways = [Way::Left, Way::Right, Way::Up, Way::Down];
        let axes = (0..self.scheme.axes.len()).flat_map(|axis| ways.map(|way| Control::Axis(axis, way)));
        let actions = (0..self.scheme.actions.len()).map(Control::Action);
        axes.chain(actions).chain([Control::Pause]).collect()
    }

    fn stored_name(self, control: Control) -> Option<String> {
        let name = match control {
            Control::Pause => return Some("pause".to_owned()),
            Control::Action(index) => self.scheme.actions.get(index)?.action.name.to_string(),
            Control::Axis(_, way) if self.scheme.has_usual_names() => way.word().to_owned(),
            Control::Axis(index, way) => format!("{}.{}", self.scheme.axes.get(index)?.axis.name, way.word()),
        };
        Some(match self.half {
            Some(half) => format!("{}:{name}", half as usize + 1),
            None => name,
        })
    }

    fn usual(self, control: Control) -> Option<Vec<Name>> {
        Some(match (control, self.half) {
            (Control::Pause, _) => PAUSE_KEYS.map(Name::from).into(),
            (Control::Action(index), None) => self.scheme.actions.get(index)?.action.keys.clone(),
            (Control::Action(index), Some(half)) => {
                vec![self.scheme.actions.get(index)?.action.shared_keys.as_ref()?[half as usize].clone()]
            }
            (Control::Axis(index, way), None) => {
                self.scheme.axes.get(index)?.axis.keys.iter().map(|set| set[way as usize].clone()).collect()
            }
            (Control::Axis(index, way), Some(half)) => {
                vec![
                    self.scheme.axes.get(index)?.axis.shared_keys.as_ref()?[half as usize][way as usize]
                        .clone(),
                ]
            }
        })
    }

    pub fn of(self, control: Control) -> Vec<Name> {
        let chosen = self.stored_name(control).and_then(|name| self.chosen.get(&name));
        let mut keys = chosen.cloned().or_else(|| self.usual(control)).unwrap_or_default();
        keys.retain(|key| !key.is_empty());
        keys
    }

    pub fn control(self, key: &Name) -> Option<Control> {
        self.controls().into_iter().find(|&control| self.of(control).contains(key))
    }

    /// The key that takes a seat with a half of the keyboard: that of its first action that has one.
    pub fn join_key(self) -> Option<Name> {
        let first = (0..self.scheme.actions.len())
            .find_map(|index| self.of(Control::Action(index)).into_iter().next());
        first.or_else(|| (self.half == Some(Half::Left)).then(|| "Space".into()))
    }

    /// A control's keys, or its gamepad buttons.
    pub fn on(self, control: Control, pad: bool) -> Vec<Name> {
        self.of(control).into_iter().filter(|key| is_pad(key) == pad).collect()
    }

    /// The bindings in which `key` is the one key, or the one button, of `control`. A control that is left
    /// with none takes those that this one had, on either half of a shared keyboard.
    pub fn with(self, control: Control, key: &Name) -> Chosen {
        let mut changed = self.chosen.clone();
        let mut set = |bindings: Self, control: Control, keys: Vec<Name>| {
            if let Some(name) = bindings.stored_name(control) {
                changed.insert(name, keys);
            }
        };
        let pad = is_pad(key);
        let rivals = if self.half.is_some() { Half::ALL.map(Some).to_vec() } else { vec![None] };
        for rival in rivals.into_iter().map(|half| self.for_half(half)) {
            if let Some(other) = rival.control(key) {
                let mut other_keys = rival.of(other);
                other_keys.retain(|other_key| other_key != key);
                if rival.on(other, pad).len() == 1 {
                    other_keys.extend(self.on(control, pad));
                }
                set(rival, other, other_keys);
            }
        }
        let mut keys = vec![key.clone()];
        keys.extend(self.on(control, !pad));
        set(self, control, keys);
        changed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRE: Control = Control::Action(0);
    const BOMB: Control = Control::Action(2);

    #[test]
    fn rebinding_replaces_one_device_and_never_leaves_an_action_without_a_key() {
        let content = Content::default();
        let usual = Bindings { scheme: content.scheme(), chosen: &Chosen::new(), half: None };
        let changed = usual.with(FIRE, &"KeyX".into());
        assert_eq!(Vec::from_iter(changed.keys()), ["bomb", "fire"]);
        let bindings = Bindings { chosen: &changed, ..usual };
        let keys = ["KeyX", "KeyZ", "Space", "PadSouth", "PadEast"];
        assert_eq!(keys.map(|key| bindings.control(&key.into())), [FIRE, BOMB, BOMB, FIRE, BOMB].map(Some));
    }

    #[test]
    fn two_who_share_a_keyboard_never_share_a_key() {
        let content = Content::default();
        let left = Bindings { scheme: content.scheme(), chosen: &Chosen::new(), half: Some(Half::Left) };
        let changed = left.with(FIRE, &"KeyM".into());
        let control = |half, key: &str| Bindings { chosen: &changed, half, ..left }.control(&key.into());
        assert_eq!(Half::ALL.map(|half| control(Some(half), "KeyM")), [Some(FIRE), None]);
        assert_eq!(Half::ALL.map(|half| control(Some(half), "Space")), [None, Some(BOMB)]);
        assert_eq!(control(None, "Space"), Some(FIRE));
    }
}
