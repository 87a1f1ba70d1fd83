//! The list of screens.

use std::path::PathBuf;

use voxcade_sim::World;

use super::menu::{Context, Cursor, Menu};
use super::questions::Question;
use super::records::{ReplayEntry, ScoreBoard};
use super::{files, front, options, players, records, results, signing};
use crate::campaign::Mission;
use crate::controls::{Control, Half};
use crate::failure::Failure;
use crate::store::saves::SavedRun;

pub enum Screen {
    Title(Vec<SavedRun>),
    /// The choice of ship and difficulty.
    Hangar(Mission),
    /// Where several take their seats, before a run.
    Lobby(Mission),
    /// The same, within one.
    Players,
    /// The name so far.
    Signing(String),
    Stages,
    Scores(ScoreBoard),
    SavedGames(Vec<SavedRun>),
    SavedGame(SavedRun),
    Replays(Vec<ReplayEntry>),
    Replay(ReplayEntry),
    /// A browser's way in and out for files.
    Files,
    /// The packs in the hangar's folder.
    Ships(Vec<PathBuf>),
    Settings,
    /// For the whole keyboard and gamepads, or for a half of a shared keyboard.
    Bindings(Option<Half>),
    /// It waits for a control's new key.
    Rebind(Control, Option<Half>),
    Credits,
    Pause,
    Question(Question),
    /// A level is over. `place` is its score's, on its board.
    Results {
        world: Box<World>,
        place: Option<usize>,
        is_saved: bool,
    },
    /// The campaign is over.
    Finale {
        score: u64,
        place: Option<usize>,
    },
    Fault(Failure),
}

impl Screen {
    pub(super) fn menu(&self, cursor: Cursor, context: &Context) -> Menu {
        match self {
            Self::Title(saves) => front::title(saves, context),
            Self::Hangar(mission) => front::hangar(mission, context),
            Self::Stages => front::stage_select(cursor, context),
            Self::Credits => front::credits(cursor, context),
            Self::Scores(board) => records::scores(board, context),
            Self::SavedGames(saves) => records::saved_games(saves, cursor, context),
            Self::SavedGame(saved) => records::saved_game(saved, context),
            Self::Replays(replays) => records::replays(replays, cursor, context),
            Self::Replay(replay) => records::replay(replay, context),
            Self::Files => files::files(context),
            Self::Ships(packs) => files::ships(packs, cursor),
            Self::Settings => options::settings(context),
            Self::Bindings(half) => options::bindings(*half, cursor, context),
            Self::Rebind(control, _) => options::rebind(*control, context),
            Self::Lobby(mission) => players::lobby(mission, context),
            Self::Players => players::players(context),
            Self::Signing(name) => signing::signing(name),
            Self::Pause => results::pause(context),
            Self::Question(question) => question.menu(context),
            Self::Results { world, place, is_saved } => {
                results::after_level(world, *place, *is_saved, context)
            }
            Self::Finale { score, place } => results::finale(*score, *place, context),
            Self::Fault(fault) => results::fault(fault),
        }
    }
}
