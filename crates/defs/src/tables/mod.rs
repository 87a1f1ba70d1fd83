//! The tables that definition files hold.

mod game;
mod level;
mod pattern;
mod prefab;

pub use game::{Difficulty, GAME_ENTRY, Game, MenuSounds, Scaling};
pub use level::{Event, Level, Rank, Role};
pub use pattern::{Aim, Path, Pattern, PatternStep};
pub use prefab::{Child, Prefab};

use crate::{Field, Kind, Shape};

/// The shape of the entries of `kind`, if they are definitions.
pub fn definition_shape(kind: Kind) -> Option<Shape> {
    match kind {
        Kind::Prefab => Some(Prefab::shape()),
        Kind::Level => Some(Level::shape()),
        Kind::Pattern => Some(Pattern::shape()),
        Kind::Path => Some(Path::shape()),
        Kind::Game => Some(Game::shape()),
        _ => None,
    }
}
