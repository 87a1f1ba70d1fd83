//! What a row of a menu does.

use std::path::PathBuf;

use super::setting::Setting;
use crate::campaign::Mission;
use crate::controls::{Control, Half, Source};

/// None of these gives up progress by itself. Where some is at stake it opens a question, and only
/// `Confirm`, which answers that, can lose it.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    // Screens.
    Hangar(Mission),
    Lobby(Mission),
    Players,
    Signing,
    Stages,
    Scores,
    SavedGames,
    SavedGame(PathBuf),
    Replays,
    Replay(PathBuf),
    Files,
    Ships,
    Settings,
    Bindings,
    Rebind(Control, Option<Half>),
    Credits,
    Back,

    // Values that left and right step through.
    TurnPage {
        pages: usize,
    },
    StepBoard,
    StepBoardDifficulty,
    StepBoardPlayers,
    StepKeyboard,
    /// That of the seat with this index.
    StepShip(usize),
    Step(Setting),
    ToggleFullscreen,

    // Seats.
    /// With the keyboard, the mouse or a finger.
    Join,
    Leave(Source),
    /// Does nothing, in place of a start that must wait for a partner.
    Wait,

    // A name.
    Type(char),
    Erase,
    Sign,

    // Stored things.
    UsualBindings,
    Resume(PathBuf),
    Watch(PathBuf),
    DeleteSave(PathBuf),
    DeleteReplay(PathBuf),

    // In a browser.
    Download(PathBuf),
    PickFiles,
    UpdateSite,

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
                | Self::StepBoardPlayers
                | Self::StepKeyboard
                | Self::StepShip(_)
                | Self::Step(_)
                | Self::ToggleFullscreen
        )
    }
}
