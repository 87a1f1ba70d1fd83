//! What a key or a button means, given what is on the screen.

use crate::controls::{Action, MenuInput};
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
    Rebind(Action),
    /// Any other screen.
    Menu,
}

pub struct KeyPress<'a> {
    pub key: &'a str,
    /// What it is bound to in play.
    pub action: Option<Action>,
    pub is_repeat: bool,
    /// Whether Ctrl, Alt or Cmd is down, as for a shortcut of the system or the browser.
    pub has_modifier: bool,
}

#[derive(Debug, PartialEq)]
pub enum KeyMeaning {
    Fullscreen,
    Bind(Action),
    Play(Action),
    /// For the open screen, or for a scene.
    Menu(MenuInput, Origin),
    SkipToRestart,
}

pub fn meaning(press: &KeyPress, focus: Focus) -> Option<KeyMeaning> {
    let input = if press.has_modifier { None } else { MenuInput::of(press.key) };
    let origin = match press.action {
        None | Some(Action::Pause) => Origin::MenuKey,
        Some(_) => Origin::PlayKey,
    };
    let for_menu = input.map(|input| KeyMeaning::Menu(input, origin));
    if press.is_repeat {
        let is_in_menu = matches!(focus, Focus::Scene | Focus::Pause | Focus::Menu);
        return if is_in_menu && input.is_some_and(MenuInput::is_direction) { for_menu } else { None };
    }
    if press.key == "F11" {
        return Some(KeyMeaning::Fullscreen);
    }
    // A key of the menus that is also bound to Pause keeps its job there. A gamepad's Start has both by design.
    let only_pauses = press.action == Some(Action::Pause)
        && !press.has_modifier
        && (input.is_none() || press.key == "PadStart");
    match focus {
        Focus::Rebind(_) if press.key == "Escape" => Some(KeyMeaning::Menu(MenuInput::Back, origin)),
        Focus::Rebind(_) if press.key.starts_with("PadStick") => None,
        Focus::Rebind(action) => Some(KeyMeaning::Bind(action)),
        Focus::Epilogue if press.action.is_none() && input == Some(MenuInput::Restart) => {
            Some(KeyMeaning::SkipToRestart)
        }
        Focus::Epilogue => None,
        Focus::Flight if press.key == "Escape" => Some(KeyMeaning::Play(Action::Pause)),
        Focus::Flight => press.action.map(KeyMeaning::Play),
        Focus::Pause if only_pauses => Some(KeyMeaning::Menu(MenuInput::Back, origin)),
        Focus::Scene if only_pauses => Some(KeyMeaning::Menu(MenuInput::Accept, origin)),
        Focus::Scene | Focus::Pause | Focus::Menu => for_menu,
    }
}
