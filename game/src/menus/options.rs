//! The settings.

use voxcade_defs::{Choice, Difficulty};
use voxcade_sim::{Content, ShipInfo};

use super::{Command, Context, Menu, capitalised, difficulty_name};
use crate::controls::{Action, Bindings, label};
use crate::stage::Line;
use crate::store::{Detail, Settings};

/// A value that left and right step through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Ship,
    Difficulty,
    Music,
    Effects,
    Fullscreen,
    Quality,
    Flashing,
    Shake,
    ColorBlind,
    Rumble,
}

/// The item that is `step` places from the one for which `is_now` holds, round the ends.
fn neighbour<T>(items: &[T], is_now: impl Fn(&T) -> bool, step: i32) -> Option<&T> {
    let now = items.iter().position(is_now).unwrap_or(0) as i32;
    items.get((now + step).checked_rem_euclid(items.len() as i32)? as usize)
}

impl Setting {
    /// The chosen ship, or the first one.
    pub fn ship(content: &Content, settings: &Settings) -> Option<ShipInfo> {
        content.ship(&settings.ship).or_else(|| content.ships().into_iter().next())
    }

    pub fn step(self, settings: &mut Settings, step: i32, content: &Content) {
        let volume = |volume: &mut u32| *volume = volume.saturating_add_signed(step).min(Settings::LOUDEST);
        match self {
            Self::Ship => {
                let ships = content.ships();
                let next = neighbour(&ships, |ship| ship.name == settings.ship, step);
                settings.ship = next.map(|ship| ship.name.clone()).unwrap_or_default();
            }
            Self::Difficulty => {
                let all = &[Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
                settings.difficulty =
                    neighbour(all, |&own| own == settings.difficulty, step).copied().unwrap_or_default();
            }
            Self::Quality => {
                settings.quality =
                    neighbour(Detail::ALL, |&own| own == settings.quality, step).copied().unwrap_or_default();
            }
            Self::Music => volume(&mut settings.music),
            Self::Effects => volume(&mut settings.effects),
            Self::Fullscreen => settings.fullscreen ^= true,
            Self::Flashing => settings.reduced_flashing ^= true,
            Self::Shake => settings.reduced_shake ^= true,
            Self::ColorBlind => settings.color_blind ^= true,
            Self::Rumble => settings.rumble ^= true,
        }
    }

    fn value(self, Context { content, settings, .. }: &Context) -> String {
        let switch = |is_on: bool| if is_on { "On" } else { "Off" }.to_owned();
        let volume = |volume: u32| format!("{}%", volume.min(Settings::LOUDEST) * 100 / Settings::LOUDEST);
        match self {
            Self::Ship => Self::ship(content, settings)
                .map(|ShipInfo { name, ship, .. }| {
                    if ship.title.is_empty() { name } else { ship.title }.to_string()
                })
                .unwrap_or_default(),
            Self::Difficulty => difficulty_name(settings.difficulty),
            Self::Quality => capitalised(settings.quality.word()),
            Self::Music => volume(settings.music),
            Self::Effects => volume(settings.effects),
            Self::Fullscreen => switch(settings.fullscreen),
            Self::Flashing => switch(settings.reduced_flashing),
            Self::Shake => switch(settings.reduced_shake),
            Self::ColorBlind => switch(settings.color_blind),
            Self::Rumble => switch(settings.rumble),
        }
    }
}

impl Menu {
    pub(super) fn setting(&mut self, label: &str, setting: Setting, context: &Context) {
        self.entry(label, &setting.value(context), Command::Step(setting));
    }
}

pub fn settings(context: &Context) -> Menu {
    let mut menu = Menu::new("settings", "SETTINGS");
    for (label, setting) in [
        ("Music", Setting::Music),
        ("Sounds", Setting::Effects),
        ("Full screen", Setting::Fullscreen),
        ("Quality", Setting::Quality),
        ("Reduced flashing", Setting::Flashing),
        ("Reduced shake", Setting::Shake),
        ("Colour-blind shots", Setting::ColorBlind),
        ("Rumble", Setting::Rumble),
    ] {
        menu.setting(label, setting, context);
    }
    menu.row("Controls", Command::Bindings);
    menu.row("Back", Command::Back);
    menu
}

fn action_name(action: Action) -> &'static str {
    Action::WORDS[action as usize].1
}

pub fn bindings(context: &Context) -> Menu {
    let (mut menu, bindings) = (Menu::new("controls", "CONTROLS"), Bindings(&context.settings.bindings));
    for &action in Action::ALL {
        let [keys, buttons] = [false, true]
            .map(|pad| Vec::from_iter(bindings.on(action, pad).iter().map(|key| label(key))).join(", "));
        menu.entry(action_name(action), &format!("{keys} | Pad {buttons}"), Command::Rebind(action));
    }
    menu.row("Use the usual controls", Command::UsualBindings);
    menu.row("Back", Command::Back);
    menu.page.hint = "Drag with a mouse or a finger to fly and fire.".to_owned();
    menu
}

pub fn rebind(action: Action) -> Menu {
    let mut menu = Menu::new("press a key", &action_name(action).to_uppercase());
    menu.page.lines.push(Line::Text("Press a key or a button.".to_owned()));
    menu.entry("Cancel", "ESC", Command::Back);
    menu
}
