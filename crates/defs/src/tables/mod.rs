//! The tables that definition files hold.

mod condition;
mod controls;
mod game;
mod hud;
mod level;
mod pattern;
mod players;
mod prefab;

pub use condition::{Condition, Difficulty, Finish, Mode};
pub use controls::{Action, ActionTouch, Axis, AxisMouse, AxisTouch, MouseButton, Stick, key_names};
pub use game::{GAME_ENTRY, Game, Language, MenuSounds, Scaling};
pub use hud::{Anchor, HudItem, HudList, HudValue};
pub use level::{Event, Level, LoseWhen, Rank, Role};
pub use pattern::{Aim, Path, Pattern, PatternStep};
pub use players::{Coop, MAX_PLAYERS, PlayerLook, Targeting};
pub use prefab::{Child, Prefab};

use crate::{Field, Kind, ValueType};

/// The type of the entries of `kind`, if they are definitions.
pub fn definition_shape(kind: Kind) -> Option<ValueType> {
    match kind {
        Kind::Prefab => Some(Prefab::value_type()),
        Kind::Level => Some(Level::value_type()),
        Kind::Pattern => Some(Pattern::value_type()),
        Kind::Path => Some(Path::value_type()),
        Kind::Game => Some(Game::value_type()),
        _ => None,
    }
}
