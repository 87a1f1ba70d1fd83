//! The screens of the settings and the controls.

use voxcade_defs::{AxisMouse, AxisTouch};

use super::command::Command;
use super::menu::{Context, Cursor, Menu};
use super::setting::{Setting, on_or_off};
use crate::controls::{Control, Device, Half, Way, label};
use crate::text::chosen_language;
use crate::words::title_or_name;

/// Rows of controls that are shown at once.
const CONTROL_ROWS: usize = 13;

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
    if context.content.mentions("colorBlind") {
        menu.setting("Colour-blind shots", Setting::ColorBlind, context);
    }
    menu.setting("Rumble", Setting::Rumble, context);
    if context.content.game.languages.len() > 1 {
        menu.setting("Language", Setting::Language, context);
        let language = chosen_language(context.content, &context.settings.language);
        menu.panel.hint = language.map(|own| own.note.to_string()).unwrap_or_default();
    }
    menu.row("Controls", Command::Bindings);
    menu.row("Back", Command::Back);
    menu
}

/// In the player's language.
fn control_name(control: Control, context: &Context) -> Option<String> {
    let Context { bindings, text, .. } = context;
    Some(match control {
        Control::Pause => text.get("Pause").to_owned(),
        Control::Action(index) => {
            let action = &bindings.scheme.actions.get(index).filter(|bound| bound.is_shown)?.action;
            text.get(title_or_name(&action.title, &action.name)).to_owned()
        }
        Control::Axis(index, way) => {
            let axis = &bindings.scheme.axes.get(index)?.axis;
            let written = match way {
                Way::Up => "{axis} up",
                Way::Left => "{axis} left",
                Way::Down => "{axis} down",
                Way::Right => "{axis} right",
            };
            text.fill(written, &[("axis", &text.get(title_or_name(&axis.title, &axis.name)))])
        }
    })
}

/// A finger's controls cannot be changed.
fn touch_controls(context: &Context) -> Menu {
    let mut menu = Menu::new("controls", "CONTROLS");
    menu.hints(context);
    menu.row("Back", Command::Back);
    menu.panel.hint = "Keys and gamepads show here once you use one.".to_owned();
    menu
}

pub fn bindings(half: Option<Half>, cursor: Cursor, context: &Context) -> Menu {
    if context.device == Device::Touch {
        return touch_controls(context);
    }
    let mut menu = Menu::new("controls", "CONTROLS");
    let bindings = context.bindings.for_half(half);
    if context.content.game.coop.players.len() > 1 {
        let keyboard = match half {
            None => "One player",
            Some(Half::Left) => "Shared, left",
            Some(Half::Right) => "Shared, right",
        };
        menu.row_with_value("Keyboard", keyboard, Command::StepKeyboard);
    }
    let own = bindings.controls().into_iter().filter(|&control| half.is_none() || control != Control::Pause);
    let named: Vec<_> = own.filter_map(|control| Some((control, control_name(control, context)?))).collect();
    for (control, name) in menu.paged(&named, CONTROL_ROWS, cursor) {
        let labels =
            |pad: bool| Vec::from_iter(bindings.on(*control, pad).iter().map(|key| label(key, context.text)));
        let mut value = labels(false).join(", ");
        if !labels(true).is_empty() {
            value += &format!(" | {} {}", context.text.get("Pad"), labels(true).join(", "));
        }
        menu.row_with_value(name, &value, Command::Rebind(*control, half));
    }
    menu.row("Use the usual controls", Command::UsualBindings);
    menu.row("Back", Command::Back);
    let axes = &bindings.scheme.axes;
    if axes.iter().any(|bound| bound.axis.mouse == AxisMouse::Drag && bound.axis.touch == AxisTouch::Drag) {
        menu.panel.hint = "You can also drag with a mouse or a finger.".to_owned();
    }
    menu
}

pub fn rebind(control: Control, context: &Context) -> Menu {
    let mut menu =
        Menu::new("press a key", &control_name(control, context).unwrap_or_default().to_uppercase());
    menu.text("Press a key or a button.");
    let key = if context.device == Device::Touch { "" } else { "ESC" };
    menu.row_with_value("Cancel", key, Command::Back);
    menu
}
