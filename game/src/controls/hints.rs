//! What to call the controls, for whatever a player holds.

use voxcade_defs::{Action, ActionTouch, Axis, AxisMouse, AxisTouch, MouseButton, Name, Stick};

use super::bindings::{Bindings, Control, Way};
use crate::text::Text;
use crate::words::title_or_name;

/// What the player last used, which decides what hints say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Keyboard,
    Gamepad,
    Mouse,
    Touch,
}

/// How to do one action, or push one axis.
#[derive(Clone, Debug)]
pub struct Hint {
    pub name: Name,
    /// As it is written.
    pub title: String,
    /// In the player's language.
    pub keys: String,
    pub is_shown: bool,
}

/// What players call a key.
pub fn label(key: &str, text: &Text) -> String {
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
    text.get(&name.to_uppercase()).to_owned()
}

/// One for each axis, and then for each action.
pub fn hints(bindings: Bindings, device: Device, text: &Text) -> Vec<Hint> {
    let namer = Namer { bindings, device, text };
    let hint = |name: &Name, title: &Name, keys: Option<String>, is_shown: bool| Hint {
        name: name.clone(),
        title: title_or_name(title, name).to_owned(),
        is_shown: is_shown && keys.is_some(),
        keys: keys.unwrap_or_else(|| "-".to_owned()),
    };
    let mut hints = Vec::new();
    for (index, bound) in bindings.scheme.axes.iter().enumerate() {
        hints.push(hint(&bound.axis.name, &bound.axis.title, namer.axis(index, &bound.axis), true));
    }
    for (index, bound) in bindings.scheme.actions.iter().enumerate() {
        hints.push(hint(
            &bound.action.name,
            &bound.action.title,
            namer.action(index, &bound.action),
            bound.is_shown,
        ));
    }
    hints
}

/// The hints of several players as one: each names the keys of all.
pub fn merged(each: Vec<Vec<Hint>>) -> Vec<Hint> {
    let mut each = each.into_iter();
    let mut all = each.next().unwrap_or_default();
    for hints in each {
        for (own, other) in all.iter_mut().zip(hints) {
            if own.keys.split(" / ").all(|keys| keys != other.keys) {
                own.keys = format!("{} / {}", own.keys, other.keys);
            }
        }
    }
    all
}

struct Namer<'a> {
    bindings: Bindings<'a>,
    device: Device,
    text: &'a Text,
}

impl Namer<'_> {
    fn word(&self, written: &str) -> Option<String> {
        Some(self.text.get(written).to_owned())
    }

    /// Whether one hand is on the mouse even while the other is on the keys.
    fn uses_mouse(&self) -> bool {
        let points = self.bindings.scheme.axes.iter().any(|bound| bound.axis.mouse == AxisMouse::Point);
        self.device == Device::Mouse
            || (self.device == Device::Keyboard && points && self.bindings.half.is_none())
    }

    fn first_key(&self, control: Control) -> Option<Name> {
        self.bindings.on(control, self.device == Device::Gamepad).into_iter().next()
    }

    fn axis(&self, index: usize, axis: &Axis) -> Option<String> {
        let has_two_sticks = self.bindings.scheme.axes.iter().any(|bound| bound.axis.stick == Stick::Right);
        match self.device {
            Device::Touch => match axis.touch {
                AxisTouch::None => None,
                AxisTouch::Drag => self.word("DRAG"),
                AxisTouch::LeftStick => self.word("LEFT THUMB"),
                AxisTouch::RightStick => self.word("RIGHT THUMB"),
            },
            Device::Gamepad if axis.stick == Stick::Right => self.word("RIGHT STICK"),
            Device::Gamepad if axis.stick == Stick::Left => {
                self.word(if has_two_sticks { "LEFT STICK" } else { "STICK" })
            }
            Device::Mouse if axis.mouse == AxisMouse::Drag => self.word("DRAG"),
            _ if axis.mouse == AxisMouse::Point && self.uses_mouse() => self.word("MOUSE"),
            _ => {
                let keys: Vec<Name> =
                    Way::ALL.iter().filter_map(|&way| self.first_key(Control::Axis(index, way))).collect();
                if keys.iter().map(|key| &**key).eq(["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]) {
                    return self.word("ARROWS");
                }
                let labels: Vec<_> = keys.iter().map(|key| label(key, self.text)).collect();
                (!labels.is_empty()).then(|| labels.join(" "))
            }
        }
    }

    fn action(&self, index: usize, action: &Action) -> Option<String> {
        let own = match (self.device, action.touch, action.mouse) {
            (Device::Touch, ActionTouch::Drag, _) => self.word("THE SCREEN"),
            (Device::Touch, ActionTouch::Button, _) => Some(button_text(action, self.text)),
            (Device::Touch, ActionTouch::None, _) => None,
            (.., MouseButton::Left) if self.uses_mouse() => self.word("LEFT CLICK"),
            (.., MouseButton::Right) if self.uses_mouse() => self.word("RIGHT CLICK"),
            (.., MouseButton::Middle) if self.uses_mouse() => self.word("MIDDLE CLICK"),
            _ => self.first_key(Control::Action(index)).map(|key| label(&key, self.text)),
        };
        let mut axes = self.bindings.scheme.axes.iter().enumerate();
        own.or_else(|| {
            let (index, bound) = axes.find(|(_, bound)| bound.axis.name == action.with_axis)?;
            self.axis(index, &bound.axis)
        })
    }
}

/// What an action's button on the screen says.
pub fn button_text(action: &Action, text: &Text) -> String {
    text.get(title_or_name(&action.title, &action.name)).to_uppercase()
}

#[cfg(test)]
mod tests {
    use voxcade_sim::Content;

    use super::*;
    use crate::controls::bindings::{Chosen, Half};

    #[test]
    fn each_device_has_its_own_words_and_partners_get_all_of_theirs() {
        let content = Content::default();
        let usual = Bindings { scheme: content.scheme(), chosen: &Chosen::new(), half: None };
        let of = |half, device| hints(usual.for_half(half), device, &Text::default());
        let keys = |hints: Vec<Hint>| hints.into_iter().map(|hint| hint.keys).collect::<Vec<_>>().join(", ");
        assert_eq!(keys(of(None, Device::Keyboard)), "ARROWS, SPACE, SHIFT, X");
        assert_eq!(keys(of(None, Device::Gamepad)), "STICK, A, X, B");
        assert_eq!(keys(of(None, Device::Mouse)), "DRAG, LEFT CLICK, MIDDLE CLICK, RIGHT CLICK");
        assert_eq!(keys(of(None, Device::Touch)), "DRAG, THE SCREEN, DASH, BOMB");
        let three = vec![
            of(Some(Half::Left), Device::Keyboard),
            of(None, Device::Gamepad),
            of(None, Device::Gamepad),
        ];
        assert_eq!(keys(merged(three)), "W A S D / STICK, SPACE / A, SHIFT / X, E / B");
    }
}
