//! Putting a run away, and taking it up again.

use std::path::Path;

use voxcade_sim::{Header, Outcome};

use super::{App, Session, Source};
use crate::Failure;
use crate::menus::{self, Screen};
use crate::notices::{notice_about, or_notice};
use crate::run::Run;
use crate::store::{self, copies, files};

impl App {
    pub(super) fn leave_run(&mut self) {
        self.freeze();
        let finished = self.session.run().map_or(Ok(()), Run::finish);
        self.keep_failure(finished);
    }

    /// Writes the run to where Continue finds it, unless it is over.
    pub(super) fn freeze(&mut self) {
        let is_sound = self.session.fault.is_none();
        let Some(run) = self.session.run().filter(|run| run.is_played() && is_sound) else { return };
        let (world, path) = (&run.world, store::frozen_run(&self.content, run.world.progress.carried.alone));
        let goes_on = match world.progress.outcome {
            Outcome::Running => true,
            Outcome::Cleared => menus::leads_on(world) && !run.is_over,
            Outcome::Lost => false,
        };
        let is_readable = || files::read(&path).is_ok_and(|bytes| Header::read(&bytes).is_ok());
        if !self.owns_frozen_run && files::exists(&path) && !is_readable() {
            // It may be a newer release's, or be mended.
            let aside = path.with_extension(format!("{}.vxsave", store::now()));
            if goes_on && or_notice(files::rename(&path, &aside)).is_some() {
                notice_about(&aside, "this frozen run could not be read, so it was set aside");
            } else {
                return;
            }
        }
        if goes_on {
            let is_written = or_notice(run.freeze(&path)).is_some();
            if is_written && !std::mem::replace(&mut self.owns_frozen_run, true) {
                copies::keep(world.content(), false);
            }
        } else if std::mem::take(&mut self.owns_frozen_run) {
            or_notice(files::remove(&path));
        }
    }

    pub(super) fn pause(&mut self) {
        if self.is_flying() && self.session.epilogue.is_none() {
            self.open(Screen::Pause);
            self.freeze();
        }
    }

    /// Takes up a save, paused, so that the player can look before moving.
    pub(super) fn thaw(&mut self, path: &Path) -> Result<(), Failure> {
        self.begin(Session::new(Source::Live(Box::new(Run::resume(path, &self.packs)?))));
        self.owns_frozen_run =
            path == store::frozen_run(&self.content, self.session.world().progress.carried.alone);
        if self.session.world().progress.outcome == Outcome::Running {
            self.open(Screen::Pause);
        }
        Ok(())
    }
}
