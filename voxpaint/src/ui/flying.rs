//! The Game menu.

use std::time::{Duration, Instant};

use voxcade_files::printable;

use super::App;
use super::dialogs::Dialog;
use crate::flight::{self, Flight, Role};

/// How often a stroke that is still being made goes to the game.
const STROKE_INTERVAL: Duration = Duration::from_millis(250);

pub struct State {
    flight: Flight,
    /// The history's version that the game was last given, and when.
    sent: (Option<u64>, Instant),
}

impl App {
    pub(super) fn fly(&mut self, role: Role) {
        let (context, sent) = (self.context.clone(), (Some(self.editor.history().version()), Instant::now()));
        let state = self
            .flying
            .get_or_insert_with(|| State { flight: Flight::new(move || context.request_repaint()), sent });
        state.flight.start(self.editor.committed().clone(), role);
        self.message = "The game opens in a window of its own, and follows what you paint.".to_owned();
    }

    /// Passes changes on to the game.
    pub(super) fn follow_flight(&mut self) {
        let (version, is_dragging) = (self.editor.history().version(), self.pointer.is_dragging());
        let Some(State { flight, sent }) = &mut self.flying else { return };
        if is_dragging && sent.1.elapsed() > STROKE_INTERVAL {
            flight.update(self.editor.document.clone());
            *sent = (None, Instant::now());
        } else if !is_dragging && sent.0.replace(version) != Some(version) {
            flight.update(self.editor.committed().clone());
        }
        self.message = flight.problem().unwrap_or(std::mem::take(&mut self.message));
    }

    /// Another document has been opened, whose versions start again.
    pub(super) fn forget_flown_version(&mut self) {
        self.flying.iter_mut().for_each(|state| state.sent.0 = None);
    }

    pub(super) fn keep_in_hangar(&mut self) {
        match flight::keep_in_hangar(self.editor.committed(), self.path.as_deref(), &self.data_dir) {
            Ok(path) => {
                self.message = format!("It is in the hangar, as {}", printable(&path.to_string_lossy()))
            }
            Err(problem) => self.dialogs.push(Dialog::Problem(problem)),
        }
    }
}
