//! The tables that definition files hold.

mod game;
mod level;
mod pattern;
mod prefab;

pub use game::{Difficulty, GAME_ENTRY, Game, MenuSounds, Scaling};
pub use level::{Event, Level, Rank, Role};
pub use pattern::{Aim, Path, Pattern, PatternStep};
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
