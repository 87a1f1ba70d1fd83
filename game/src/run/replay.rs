//! Opening a replay, to play it or to say what is in it.

use std::path::Path;
use std::sync::Arc;

use voxcade_sim::{Content, Header, Playback, Progress, Replay};

use crate::failure::Failure;
use crate::notices::notice_about;
use crate::packs::Packs;
use crate::platform::files;

/// The replay in `bytes`, ready to play from `from` ticks in. `path` names it in messages.
pub fn open_replay(path: &Path, bytes: &[u8], packs: &Packs, from: usize) -> Result<Playback, Failure> {
    let replay = Replay::read(bytes).map_err(|error| Failure::in_file(path, error))?;
    if !replay.is_whole {
        let ticks = replay.ticks();
        notice_about(
            path,
            &format!("the recording was cut off; it plays as far as the cut, which is {ticks} ticks"),
        );
    }
    let content = packs.load_for(&replay.header, path)?;
    let mut playback = Playback::new(replay, content).map_err(|error| Failure::in_file(path, error))?;
    if playback.has_old_rules() {
        notice_about(
            path,
            "it was recorded under earlier rules, so it may drift, and picks up again every ten seconds",
        );
    }
    playback.seek(from).map_err(|fault| Failure::in_file(path, fault))?;
    Ok(playback)
}

/// What the list of replays says of one.
pub struct ReplaySummary {
    pub header: Header,
    pub ticks: usize,
    /// How the run stood at its last tick. `None` if it was cut off and cannot be played to the cut.
    pub end: Option<Progress>,
}

impl ReplaySummary {
    /// `loaded` spares loading the packs again, if it is what the replay was made with.
    pub fn read(path: &Path, packs: &Packs, loaded: &Arc<Content>) -> Result<Self, Failure> {
        let replay = Replay::read(&files::read(path)?)?;
        let header = replay.header.clone();
        let ticks = replay.ticks();
        let end =
            if replay.is_whole { replay.last_progress() } else { play_to_cut(replay, path, packs, loaded) };
        Ok(Self { header, ticks, end })
    }
}

/// The last snapshot of a recording that was cut off is up to ten seconds old.
fn play_to_cut(replay: Replay, path: &Path, packs: &Packs, loaded: &Arc<Content>) -> Option<Progress> {
    let content = if replay.header.packs == loaded.pack_hashes() {
        loaded.clone()
    } else {
        packs.load_quietly_for(&replay.header, path).ok()?
    };
    let ticks = replay.ticks();
    let mut playback = Playback::new(replay, content).ok()?;
    playback.seek(ticks).ok()?;
    Some(playback.world().progress.clone())
}
