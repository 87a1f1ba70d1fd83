//! What is asked before anything of the player's goes.
//!
//! A question opens on the answer that keeps everything. So a key that is pressed twice, held or hammered
//! only ever keeps it, and the other answer takes two different presses.

use std::path::PathBuf;

use voxcade_sim::Outcome;

use super::command::Command;
use super::menu::{Context, Menu};
use super::records::{describe_save, file_name};
use crate::campaign::Mission;
use crate::failure::Failure;
use crate::store::saves::{Claim, SaveKind, SavedRun};

pub enum Question {
    /// A new run would take the place of a saved one.
    Replace {
        saved: SavedRun,
        claim: Claim,
        mission: Mission,
    },
    Restart,
    /// After a game over, a restart would give up the continues.
    StartOver {
        continues: u32,
    },
    SpendContinue {
        continues: u32,
    },
    /// The run was saved, with this outcome, under other content than the game has now.
    TakeUpdate {
        outcome: Outcome,
    },
    LeaveUnsaved {
        cause: Failure,
        quits: bool,
    },
    DeleteSave {
        saved: SavedRun,
        claim: Claim,
    },
    DeleteReplay(PathBuf),
}

impl Question {
    pub(super) fn menu(&self, context: &Context) -> Menu {
        match self {
            Self::Replace { saved, .. } => {
                let mut menu = ask("replace the saved game", "REPLACE IT?", "Keep it", "Replace it");
                menu.text(match saved.kind {
                    SaveKind::Campaign => "You have a saved campaign.",
                    SaveKind::Stage => "You have a saved stage.",
                });
                describe_save(&mut menu, saved, context);
                menu
            }
            Self::Restart => {
                let mut menu = ask("restart the stage", "RESTART?", "Keep going", "Restart the stage");
                menu.text("What you have done in this stage will be lost.");
                menu
            }
            Self::StartOver { continues } => {
                let mut menu = ask("start a new run", "START OVER?", "Keep this run", "Start a new run");
                menu.text("This run can still go on. A new one begins at the start of this stage.");
                menu.fact("Continues left", continues);
                menu
            }
            Self::SpendContinue { continues } => {
                let mut menu = ask("use a continue", "CONTINUE?", "Not yet", "Use a continue");
                menu.text("You go on from the last checkpoint, with no score.");
                menu.fact("Continues left", continues);
                menu
            }
            Self::TakeUpdate { outcome } => {
                let mut menu =
                    ask("new version", "NEW VERSION", "Go on in the old version", "Take the new version");
                menu.text("The game has changed since this run was saved.");
                menu.text(match outcome {
                    Outcome::Running => "In the new version, this stage starts again.",
                    Outcome::Cleared => "In the new version, you go on to the next stage.",
                    Outcome::Lost => "In the new version, this stage starts again for a continue.",
                });
                menu
            }
            Self::LeaveUnsaved { cause, .. } => {
                let mut menu = ask("not saved", "NOT SAVED", "Stay", "Leave anyway");
                menu.text(cause);
                menu
            }
            Self::DeleteSave { saved, .. } => {
                let mut menu = ask("delete a saved game", "DELETE IT?", "Keep it", "Delete it");
                describe_save(&mut menu, saved, context);
                menu
            }
            Self::DeleteReplay(path) => {
                let mut menu = ask("delete a replay", "DELETE IT?", "Keep it", "Delete it");
                menu.text(file_name(path));
                menu
            }
        }
    }
}

fn ask(name: &'static str, heading: &str, no: &str, yes: &str) -> Menu {
    let mut menu = Menu::new(name, heading);
    menu.row(no, Command::Back);
    menu.row(yes, Command::Confirm);
    menu
}
