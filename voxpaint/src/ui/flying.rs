//! The Game menu.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::egui;
use voxcade_files::printable;

use super::dialogs::Dialog;
use super::workspace::Workspace;
use crate::flight::{self, Flight, Role};

/// How often a stroke that is still being made goes to the game.
const STROKE_INTERVAL: Duration = Duration::from_millis(250);

pub struct Flying {
    data_dir: PathBuf,
    flight: Option<Flight>,
    /// The history's version that the game was last given.
    sent_version: Option<u64>,
    /// The clip of pose mode that it was last given.
    sent_clip: Option<String>,
    stroke_sent_at: Instant,
    /// Where a document that has no file was kept, so that keeping it again replaces it.
    untitled_ship: Option<PathBuf>,
}

fn posed_clip(workspace: &Workspace) -> Option<String> {
    workspace.editor.playhead.as_ref().map(|playhead| playhead.clip.clone())
}

impl Flying {
    pub fn new(data_dir: &Path) -> Self {
        Self {
            data_dir: data_dir.to_owned(),
            flight: None,
            sent_version: None,
            sent_clip: None,
            stroke_sent_at: Instant::now(),
            untitled_ship: None,
        }
    }

    pub fn fly(&mut self, role: Role, workspace: &mut Workspace, context: &egui::Context) {
        let context = context.clone();
        let flight = self.flight.get_or_insert_with(|| Flight::new(move || context.request_repaint()));
        self.sent_clip = posed_clip(workspace);
        flight.start(workspace.editor.committed().clone(), self.sent_clip.clone(), role);
        self.sent_version = Some(workspace.version());
        workspace.message = "The game opens in a window of its own, and follows what you paint.".to_owned();
    }

    /// Passes changes on to the game.
    pub fn follow(&mut self, workspace: &mut Workspace) {
        let Some(flight) = &self.flight else { return };
        let clip = posed_clip(workspace);
        if workspace.pointer.is_dragging() {
            if self.stroke_sent_at.elapsed() > STROKE_INTERVAL {
                flight.update(workspace.editor.document.clone(), clip);
                self.sent_version = None;
                self.stroke_sent_at = Instant::now();
            }
        } else if self.sent_version != Some(workspace.version()) || self.sent_clip != clip {
            flight.update(workspace.editor.committed().clone(), clip.clone());
            self.sent_clip = clip;
            self.sent_version = Some(workspace.version());
        }
        if let Some(problem) = flight.problem() {
            workspace.message = problem.to_string();
        }
    }

    /// Another document has been opened, whose versions start again.
    pub fn forget_document(&mut self) {
        self.sent_version = None;
        self.untitled_ship = None;
    }

    pub fn keep_in_hangar(
        &mut self,
        file: Option<&Path>,
        workspace: &mut Workspace,
        dialogs: &mut Vec<Dialog>,
    ) {
        let mut path = flight::hangar_path(file, &self.data_dir);
        if file.is_none() {
            path = self.untitled_ship.get_or_insert(path).clone();
        }
        match flight::keep_in_hangar(workspace.editor.committed(), &path) {
            Ok(()) => {
                workspace.message = format!("It is in the hangar, as {}", printable(&path.to_string_lossy()))
            }
            Err(problem) => dialogs.push(Dialog::Problem(problem.to_string())),
        }
    }
}
