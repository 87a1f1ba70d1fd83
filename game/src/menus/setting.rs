//! The settings that left and right step through.

use voxcade_defs::{Choice, Difficulty};
use voxcade_sim::{Content, ShipInfo};

use crate::store::{Detail, Settings};
use crate::text::chosen_language;
use crate::words::{choice_name, title_or_name};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Ship,
    Difficulty,
    Music,
    Effects,
    Quality,
    Flashing,
    Shake,
    ColorBlind,
    Rumble,
    Language,
}

/// The item that is `step` places from the one for which `is_now` holds, round the ends.
pub fn neighbour<T>(items: &[T], is_now: impl Fn(&T) -> bool, step: i32) -> Option<&T> {
    let now = items.iter().position(is_now).unwrap_or(0) as i32;
    items.get((now + step).checked_rem_euclid(items.len() as i32)? as usize)
}

pub fn step_difficulty(now: Difficulty, step: i32) -> Difficulty {
    let in_order = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];
    neighbour(&in_order, |&own| own == now, step).copied().unwrap_or_default()
}

/// The ship that the settings name, or else the first.
pub fn chosen_ship(content: &Content, settings: &Settings) -> Option<ShipInfo> {
    content.ship(&settings.ship).or_else(|| content.ships().into_iter().next())
}

pub fn ship_title(info: &ShipInfo) -> &str {
    title_or_name(&info.ship.title, &info.name)
}

pub fn on_or_off(is_on: bool) -> String {
    if is_on { "On" } else { "Off" }.to_owned()
}

impl Setting {
    pub fn step(self, settings: &mut Settings, step: i32, content: &Content) {
        let step_volume = |volume: u32| volume.saturating_add_signed(step).min(Settings::LOUDEST);
        match self {
            Self::Ship => {
                let ships = content.ships();
                let next = neighbour(&ships, |ship| ship.name == settings.ship, step);
                settings.ship = next.map(|ship| ship.name.clone()).unwrap_or_default();
            }
            Self::Difficulty => settings.difficulty = step_difficulty(settings.difficulty, step),
            Self::Quality => {
                let next = neighbour(Detail::ALL, |&own| own == settings.quality, step);
                settings.quality = next.copied().unwrap_or_default();
            }
            Self::Music => settings.music = step_volume(settings.music),
            Self::Effects => settings.effects = step_volume(settings.effects),
            Self::Flashing => settings.reduced_flashing ^= true,
            Self::Shake => settings.reduced_shake ^= true,
            Self::ColorBlind => settings.color_blind ^= true,
            Self::Rumble => settings.rumble ^= true,
            Self::Language => {
                let next = neighbour(&content.game.languages, |own| own.code == settings.language, step);
                settings.language = next.map(|language| language.code.clone()).unwrap_or_default();
            }
        }
    }

    pub fn value(self, settings: &Settings, content: &Content) -> String {
        let percent = |volume: u32| format!("{}%", volume.min(Settings::LOUDEST) * 100 / Settings::LOUDEST);
        match self {
            Self::Ship => {
                chosen_ship(content, settings).map(|info| ship_title(&info).to_owned()).unwrap_or_default()
            }
            Self::Language => {
                let language = chosen_language(content, &settings.language);
                language.map(|own| title_or_name(&own.title, &own.code).to_owned()).unwrap_or_default()
            }
            Self::Difficulty => choice_name(settings.difficulty),
            Self::Quality => choice_name(settings.quality),
            Self::Music => percent(settings.music),
            Self::Effects => percent(settings.effects),
            Self::Flashing => on_or_off(settings.reduced_flashing),
            Self::Shake => on_or_off(settings.reduced_shake),
            Self::ColorBlind => on_or_off(settings.color_blind),
            Self::Rumble => on_or_off(settings.rumble),
        }
    }
}
