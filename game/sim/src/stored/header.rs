//! The first chunk of a save or a replay.

use voxcade_defs::{Difficulty, Field, Name, Record};

use super::chunks::{self, Chunk, Format, HEADER, REPLAY, SAVE};
use super::error::{StoredError, unreadable};
use super::values::{pack_value, unpack_value};
use crate::world::World;

/// Goes up with every change that makes the same inputs give another run.
pub const RULES_VERSION: u32 = 1;

/// What a save or a replay is of.
#[derive(Clone, Debug, Record)]
pub struct Header {
    /// The content hashes of its packs, in order.
    pub packs: Vec<Name>,
    /// The version of the rules that it ran under.
    pub rules: u32,
    /// The level's full name.
    pub level: Name,
    /// The seed that the run began with.
    pub seed: u64,
    /// Which of the game's scalings applies.
    pub difficulty: Difficulty,
    /// When it was made, in seconds since 1970.
    pub date: u64,
    /// How many play.
    #[field(default = 1)]
    pub players: u32,
}

impl Header {
    /// The header of a save or a replay, for which the start of the file is enough.
    pub fn read(start: &[u8]) -> Result<Self, StoredError> {
        let format = if start.starts_with(SAVE.magic) { &SAVE } else { &REPLAY };
        let (header, _) = read_file(format, start)?;
        Ok(header)
    }
}

/// The first bytes of a file of `world`.
pub fn start_file(format: &Format, world: &World, date: u64) -> Vec<u8> {
    let progress = &world.progress;
    let header = Header {
        packs: world.content().pack_hashes(),
        rules: RULES_VERSION,
        level: progress.level.clone(),
        seed: progress.seed,
        difficulty: progress.difficulty,
        date,
        players: progress.players() as u32,
    };
    let mut file = format.start();
    chunks::write(&mut file, HEADER, &pack_value(&header.to_value()));
    file
}

/// A file's header, and all its whole chunks.
pub fn read_file<'a>(format: &Format, file: &'a [u8]) -> Result<(Header, Vec<Chunk<'a>>), StoredError> {
    let chunks = format.read(file)?;
    let first = chunks.first().filter(|chunk| chunk.kind == HEADER).ok_or(StoredError::Truncated)?;
    let header = unpack_value(first.body)?;
    // This comes first, as the header of a newer release may have fields that are unknown here.
    if let Ok(rules) = u32::from_value(&header["rules"])
        && rules > RULES_VERSION
    {
        return Err(StoredError::TooNew("rules", rules));
    }
    Ok((Header::from_value(&header).map_err(unreadable)?, chunks))
}
