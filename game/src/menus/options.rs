//! The screens of the settings and the controls.

use voxcade_defs::Choice;

use super::command::Command;
use super::menu::{Context, Menu};
use super::setting::{Setting, on_or_off};
use crate::controls::{Action, Bindings, label};

pub fn settings(context: &Context) -> Menu {
    let mut menu = Menu::new("settings", "SETTINGS");
    menu.setting("Music", Setting::Music, context);
    menu.setting("Sounds", Setting::Effects, context);
    if let Some(is_on) = context.fullscreen {
        menu.row_with_value("Full screen", &on_or_off(is_on), Command::ToggleFullscreen);
    }
    menu.setting("Quality", Setting::Quality, context);
    menu.setting("Reduced flashing", Setting::Flashing, context);
    menu.setting("Reduced shake", Setting::Shake, context);
    menu.setting("Colour-blind shots", Setting::ColorBlind, context);
    menu.setting("Rumble", Setting::Rumble, context);
    menu.row("Controls", Command::Bindings);
    menu.row("Back", Command::Back);
    menu
}

/// The action's doc comment.
fn action_name(action: Action) -> &'static str {
    Action::WORDS[action as usize].1
}

pub fn bindings(context: &Context) -> Menu {
    let mut menu = Menu::new("controls", "CONTROLS");
    let bindings = Bindings(&context.settings.bindings);
    for &action in Action::ALL {
        let labels = |pad: bool| Vec::from_iter(bindings.on(action, pad).iter().map(|key| label(key)));
        let value = format!("{} | Pad {}", labels(false).join(", "), labels(true).join(", "));
        menu.row_with_value(action_name(action), &value, Command::Rebind(action));
    }
    menu.row("Use the usual controls", Command::UsualBindings);
    menu.row("Back", Command::Back);
    menu.panel.hint = "Drag with a mouse or a finger to fly and fire.".to_owned();
    menu
}

pub fn rebind(action: Action) -> Menu {
    let mut menu = Menu::new("press a key", &action_name(action).to_uppercase());
    menu.text("Press a key or a button.");
    menu.row_with_value("Cancel", "ESC", Command::Back);
    menu
}
