//! Saves and replays. `docs/saves-and-replays.md` specifies the bytes.

mod chunks;
mod playback;
mod replay;
mod save;
mod values;

pub use playback::Playback;
pub use replay::{Recorder, Replay};
pub use save::Save;
use voxcade_defs::{Difficulty, Name, Record};

use crate::{RULES_VERSION, World};

/// Why a save or a replay cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoredError {
    /// It is some other kind of file.
    #[error("not a Voxcade {0}")]
    Foreign(&'static str),
    /// A newer release wrote it.
    #[error("it has {0} version {1}, which is newer than this release; use a newer release")]
    TooNew(&'static str, u32),
    /// It ends too early to be of use.
    #[error("the file is truncated")]
    Truncated,
    /// Some of its bytes are wrong.
    #[error("the file is damaged: {0}")]
    Damaged(String),
    /// Its bytes are as they were written, but this release cannot make sense of them.
    #[error("the file cannot be read: {0}; a newer release may have written it")]
    Unreadable(String),
}

/// What a save or a replay is of.
#[derive(Clone, Debug, Record)]
pub struct Header {
    /// The content hashes of its packs, in order.
    pub packs: Vec<Name>,
    /// The version of the rules that it ran under.
    pub rules: u32,
    /// The level.
    pub level: Name,
    /// The seed.
    pub seed: u64,
    /// The difficulty.
    pub difficulty: Difficulty,
    /// When it was made, in seconds since 1970.
    pub date: u64,
}

impl Header {
    /// The header of a save or a replay, for which the start of the file is enough.
    pub fn read(start: &[u8]) -> Result<Self, StoredError> {
        let format = if start.starts_with(save::FORMAT.magic) { save::FORMAT } else { replay::FORMAT };
        Ok(format.read(start)?.0)
    }

    fn of(world: &World, date: u64) -> Self {
        let progress = &world.progress;
        Self {
            packs: world.content.pack_hashes(),
            rules: RULES_VERSION,
            level: progress.level.clone(),
            seed: progress.seed,
            difficulty: progress.difficulty,
            date,
        }
    }
}
