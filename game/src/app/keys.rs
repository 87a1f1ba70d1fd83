//! What a key or a button means, given what is on the screen.

use crate::controls::{Control, Half, MenuInput, is_pad};
use crate::menus::Origin;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyState {
    Pressed,
    /// Held for so long that the system sends it again.
    Repeated,
    Released,
}

/// What has the keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Focus {
    Flight,
    /// The moment between the end of a level and its results.
    Epilogue,
    /// A replay or the ending.
    Scene,
    Pause,
    Rebind(Control, Option<Half>),
    /// Letters go into a name.
    Typing,
    /// Any other screen.
    Menu,
}

pub struct KeyPress<'a> {
    pub key: &'a str,
    /// What it is bound to in play.
    pub control: Option<Control>,
    pub is_repeat: bool,
    /// Whether Ctrl, Alt or Cmd is down, as for a shortcut of the system or the browser.
    pub has_modifier: bool,
}

#[derive(Debug, PartialEq)]
pub enum KeyMeaning {
    Fullscreen,
    Bind(Control, Option<Half>),
    Play(Control),
    /// The last letter of a name.
    Erase,
    /// For the open screen, or for a scene.
    Menu(MenuInput, Origin),
    SkipToRestart,
}

pub fn meaning(press: &KeyPress, focus: Focus) -> Option<KeyMeaning> {
    let input = if press.has_modifier { None } else { MenuInput::of(press.key) };
    let origin = match press.control {
        None | Some(Control::Pause) => Origin::MenuKey,
        Some(_) => Origin::PlayKey,
    };
    let for_menu = input.map(|input| KeyMeaning::Menu(input, origin));
    if focus == Focus::Typing && press.key == "Backspace" {
        return Some(KeyMeaning::Erase);
    }
    if focus == Focus::Typing && (press.key.starts_with("Key") || press.key == "Space") {
        return None;
    }
    if press.is_repeat {
        let is_in_menu = matches!(focus, Focus::Scene | Focus::Pause | Focus::Menu | Focus::Typing);
        return if is_in_menu && input.is_some_and(MenuInput::is_direction) { for_menu } else { None };
    }
    if press.key == "F11" {
        return Some(KeyMeaning::Fullscreen);
    }
    // A key of the menus that is also bound to Pause keeps its job there. A gamepad's Start has both by design.
    let only_pauses = press.control == Some(Control::Pause)
        && !press.has_modifier
        && (input.is_none() || press.key == "PadStart");
    match focus {
        Focus::Rebind(..) if press.key == "Escape" => Some(KeyMeaning::Menu(MenuInput::Back, origin)),
        Focus::Rebind(..) if press.key.starts_with("PadStick") => None,
        Focus::Rebind(_, Some(_)) if is_pad(press.key) => Some(KeyMeaning::Menu(MenuInput::Back, origin)),
        Focus::Rebind(control, half) => Some(KeyMeaning::Bind(control, half)),
        Focus::Epilogue if press.control.is_none() && input == Some(MenuInput::Restart) => {
            Some(KeyMeaning::SkipToRestart)
        }
        Focus::Epilogue => None,
        Focus::Flight if press.key == "Escape" => Some(KeyMeaning::Play(Control::Pause)),
        Focus::Flight => press.control.map(KeyMeaning::Play),
        Focus::Pause if only_pauses => Some(KeyMeaning::Menu(MenuInput::Back, origin)),
        Focus::Scene if only_pauses => Some(KeyMeaning::Menu(MenuInput::Accept, origin)),
        Focus::Scene | Focus::Pause | Focus::Menu | Focus::Typing => for_menu,
    }
}
