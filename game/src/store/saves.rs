//! The saved runs of a game.
//!
//! A game has a main save for its campaign and one for a single stage. A run writes only to a file that
//! it has a [`Claim`] on. Without one it takes the main save if that is free, and else a spare beside it,
//! so no run can replace another by accident: not from the command line, a drop or a second window.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use voxcade_sim::Header;

use super::paths::{self, slug};
use crate::failure::Failure;
use crate::notices::{notice, notice_about};
use crate::platform::{files, now};

/// Room for the header of a save or a replay that names a thousand packs.
const HEADER_ROOM: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveKind {
    Campaign,
    /// A level that leads to no other.
    Stage,
}

/// A file in the folder of saves.
#[derive(Clone, Debug)]
pub struct SavedRun {
    pub path: PathBuf,
    pub kind: SaveKind,
    pub is_spare: bool,
    /// `None` if it cannot be read.
    pub header: Option<Header>,
}

/// The right to replace a save, for as long as it holds what it did when the claim was made.
#[derive(Clone, Debug)]
pub struct Claim {
    path: PathBuf,
    hash: blake3::Hash,
}

impl SaveKind {
    pub fn word(self) -> &'static str {
        match self {
            Self::Campaign => "campaign",
            Self::Stage => "stage",
        }
    }
}

impl SavedRun {
    /// The game's save at `path`, if that is one of its names.
    pub fn at(game: &str, path: &Path) -> Option<Self> {
        let (kind, is_spare) = parse_name(game, path)?;
        Some(Self { path: path.to_owned(), kind, is_spare, header: read_header(path) })
    }

    /// Seconds since 1970.
    pub fn date(&self) -> u64 {
        self.header.as_ref().map_or(0, |header| header.date)
    }

    pub fn claim(&self) -> Result<Claim, Failure> {
        Ok(Claim::on(&self.path, &files::read(&self.path)?))
    }
}

impl Claim {
    fn on(path: &Path, bytes: &[u8]) -> Self {
        Self { path: path.to_owned(), hash: blake3::hash(bytes) }
    }

    /// A claim on the game's save that holds exactly `bytes`: it is of the run that they resume.
    pub fn by_content(game: &str, bytes: &[u8]) -> Option<Self> {
        list(game).into_iter().map(|saved| Self::on(&saved.path, bytes)).find(Self::holds)
    }

    fn holds(&self) -> bool {
        files::read(&self.path).is_ok_and(|bytes| blake3::hash(&bytes) == self.hash)
    }

    /// Whether there is a save in its place, whoever wrote that.
    pub fn has_file(&self) -> bool {
        files::exists(&self.path)
    }

    /// Deletes the save, unless another run has written it since.
    pub fn delete(self) -> Result<(), Failure> {
        if self.holds() { files::remove(&self.path) } else { Ok(()) }
    }
}

/// The header of a save or a replay.
pub fn read_header(path: &Path) -> Option<Header> {
    Header::read(&files::read_start(path, HEADER_ROOM).ok()?).ok()
}

/// Games are told apart by their titles. Number 1 is the main save.
fn path(game: &str, kind: SaveKind, number: u32) -> PathBuf {
    let stem = format!("{}_{}", slug(game), kind.word());
    let name = if number == 1 { format!("{stem}.vxsave") } else { format!("{stem}_{number}.vxsave") };
    paths::saves().join(name)
}

/// The kind of a game's save, and whether it is a spare.
pub fn parse_name(game: &str, path: &Path) -> Option<(SaveKind, bool)> {
    let name = path.file_name()?.to_str()?.strip_suffix(".vxsave")?;
    let rest = name.strip_prefix(&slug(game))?.strip_prefix('_')?;
    let (word, is_spare) = match rest.split_once('_') {
        Some((word, number)) if number.parse::<u32>().is_ok() => (word, true),
        _ => (rest, false),
    };
    let kind = [SaveKind::Campaign, SaveKind::Stage].into_iter().find(|kind| kind.word() == word)?;
    Some((kind, is_spare))
}

/// The main saves and then the spares, each with the latest first.
pub fn list(game: &str) -> Vec<SavedRun> {
    let paths = files::list(&paths::saves(), "vxsave");
    let mut saves: Vec<_> = paths.iter().filter_map(|path| SavedRun::at(game, path)).collect();
    saves.sort_by_key(|saved| (saved.is_spare, Reverse(saved.date())));
    saves
}

/// The main save of a kind, if there is one that can be read.
pub fn main_save(game: &str, kind: SaveKind) -> Option<SavedRun> {
    SavedRun::at(game, &path(game, kind, 1)).filter(|saved| saved.header.is_some())
}

/// Writes a run's save, and returns the claim for its next one.
pub fn write(game: &str, kind: SaveKind, claim: Option<&Claim>, bytes: &[u8]) -> Result<Claim, Failure> {
    if let Some(claim) = claim
        && claim.holds()
    {
        files::write(&claim.path, bytes)?;
        return Ok(Claim::on(&claim.path, bytes));
    }
    set_aside_if_unreadable(&path(game, kind, 1))?;
    let mut number = 1;
    while !files::write_new(&path(game, kind, number), bytes)? {
        number += 1;
    }
    if number > 1 {
        notice("Another run is saved already, and stays. This one is beside it, under Saved games.");
    }
    Ok(Claim::on(&path(game, kind, number), bytes))
}

/// It may be a newer release's, or be mended.
fn set_aside_if_unreadable(path: &Path) -> Result<(), Failure> {
    if files::exists(path) && read_header(path).is_none() {
        let aside = path.with_extension(format!("{}.vxsave", now()));
        files::rename(path, &aside)?;
        notice_about(&aside, "this saved run could not be read, so it was set aside");
    }
    Ok(())
}
