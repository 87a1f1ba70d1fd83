//! What a row of a menu does.

use std::path::PathBuf;

use super::setting::Setting;
use crate::campaign::Mission;
use crate::controls::Action;

/// None of these gives up progress by itself. Where some is at stake it opens a question, and only
/// `Confirm`, which answers that, can lose it.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    // Screens.
    Hangar(Mission),
    Stages,
    Scores,
    SavedGames,
    SavedGame(PathBuf),
    Replays,
    Replay(PathBuf),
    Settings,
    Bindings,
    Rebind(Action),
    Credits,
    Back,

    // Values that left and right step through.
    TurnPage { pages: usize },
    StepBoard,
    StepBoardDifficulty,
    Step(Setting),
    ToggleFullscreen,

    // Stored things.
    UsualBindings,
    Resume(PathBuf),
    Watch(PathBuf),
    DeleteSave(PathBuf),
    DeleteReplay(PathBuf),

    // The run.
    Launch(Mission),
    Advance,
    Continue,
    Restart,
    Title,
    Quit,

    Confirm,
}

impl Command {
    pub fn is_stepped(&self) -> bool {
        matches!(
            self,
            Self::TurnPage { .. }
                | Self::StepBoard
                | Self::StepBoardDifficulty
                | Self::Step(_)
                | Self::ToggleFullscreen
        )
    }
}
