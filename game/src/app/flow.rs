//! From one session to the next: the title, a run, its next stage and the ending.

use std::path::Path;

use voxcade_defs::Name;
use voxcade_sim::{Carried, Outcome, Setup, TICK_RATE, World};

use super::{App, Session, Source};
use crate::Failure;
use crate::menus::{self, Screen};
use crate::notices::notice;
use crate::run::{Archive, Run, open_replay};
use crate::store::{self, CAMPAIGN};

/// The lives that a continue gives.
const CONTINUE_LIVES: u32 = 3;
/// Ticks from the end of a level to its results, to see the last blast.
const RESULTS_DELAY: u32 = TICK_RATE * 3 / 4;
/// Ticks after which the attract replay goes on to the next stage.
const ATTRACT_TICKS: u32 = 45 * TICK_RATE;

impl App {
    pub(super) fn begin(&mut self, session: Session) {
        self.leave_run();
        (self.session, self.owns_frozen_run) = (session, false);
        if let Some(run) = self.session.run() {
            run.archive = Archive::Due;
        }
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        self.screens.clear();
        self.controls.release();
        self.audio.iter_mut().for_each(|audio| audio.prepare(self.session.world()));
    }

    pub(super) fn open_title(&mut self) {
        self.open(Screen::Title { frozen: store::frozen_runs(&self.content) });
    }

    pub(super) fn go_to_title(&mut self) -> Result<(), Failure> {
        self.begin(Session::attract(&self.content, &self.content.find_level(None).map_err(Failure)?)?);
        self.open_title();
        Ok(())
    }

    /// Goes on with another world in the same run, whose options and files stay.
    fn switch_to(&mut self, world: World, checkpoint: Option<World>) {
        let (is_held, speed) = (self.session.is_held, self.session.speed);
        let stand_in = Session::new(Source::Attract(Box::new(world.clone())));
        let mut run = match std::mem::replace(&mut self.session, stand_in).source {
            Source::Live(run) => run,
            _ => Box::new(Run::new(world.clone(), None)),
        };
        let ended = run.switch_to(world, checkpoint);
        self.session = Session::new(Source::Live(run));
        if self.session.run().is_some_and(|run| run.is_rehearsal) {
            (self.session.is_held, self.session.speed) = (is_held, speed);
        }
        self.keep_failure(ended);
        self.start_afresh();
    }

    /// A file that was asked for by name could not be written.
    pub(super) fn keep_failure(&mut self, result: Result<(), Failure>) {
        if let Err(failure) = result {
            notice(&failure.0);
            self.failure.get_or_insert(failure);
        }
    }

    pub(super) fn launch(&mut self, level: Name, alone: bool) -> Result<(), Failure> {
        let settings = &self.settings.value;
        let setup = Setup {
            level,
            seed: store::clock_seed(),
            difficulty: settings.difficulty,
            ship: menus::Setting::ship(&self.content, settings).map(|ship| ship.name).unwrap_or_default(),
            carried: Carried { alone, ..Carried::default() },
        };
        let run = Run::new(World::new(self.content.clone(), &setup)?, None);
        self.begin(Session::new(Source::Live(Box::new(run))));
        Ok(())
    }

    pub(super) fn watch(&mut self, path: &Path) -> Result<(), Failure> {
        self.begin(Session::new(Source::Recorded(Box::new(open_replay(path, &self.packs, 0)?))));
        Ok(())
    }

    /// The world of the run, or else the one that is shown.
    pub(super) fn own_world(&mut self) -> World {
        self.session.run().map(|run| run.world.clone()).unwrap_or_else(|| self.session.world().clone())
    }

    /// Starts the stage again: as it was entered, or after a game over with nothing carried.
    pub(super) fn retry(&mut self) -> Result<(), Failure> {
        let world = self.own_world();
        let mut carried = world.progress.carried.clone();
        if world.progress.outcome == Outcome::Lost {
            carried = Carried { alone: carried.alone, ..Carried::default() };
        }
        let setup = Setup { seed: store::clock_seed(), carried, ..world.setup() };
        self.switch_to(World::new(world.content().clone(), &setup)?, None);
        Ok(())
    }

    pub(super) fn continue_run(&mut self) -> Result<(), Failure> {
        let (lost, checkpoint) =
            (self.own_world(), self.session.run().and_then(|run| run.checkpoint.clone()));
        let mut world =
            checkpoint.clone().map_or_else(|| World::new(lost.content().clone(), &lost.setup()), Ok)?;
        world.progress.carried.continues = lost.progress.carried.continues;
        world.progress.tally.deaths = lost.progress.tally.deaths;
        world.prepare_continue(CONTINUE_LIVES);
        self.switch_to(world, checkpoint);
        Ok(())
    }

    /// Goes on from a cleared stage to the next, or to the ending.
    pub(super) fn advance_campaign(&mut self) -> Result<(), Failure> {
        let world = self.own_world();
        let content = world.content();
        let start = |level: &Name| {
            let setup = Setup {
                level: level.clone(),
                seed: store::clock_seed(),
                carried: world.carry(),
                ..world.setup()
            };
            World::new(content.clone(), &setup)
        };
        if let Some(next) = menus::next_stage(content, &world.progress.level) {
            self.switch_to(start(next)?, None);
            return Ok(());
        }
        let (score, place) = (world.progress.score, self.enter_score(&world, CAMPAIGN, "All clear"));
        if let Some(run) = self.session.run() {
            run.is_over = true;
        }
        match menus::ending(content) {
            Some(ending) => self.begin(Session::new(Source::Ending(Box::new(start(ending)?), score, place))),
            None => {
                self.freeze();
                self.screens.clear();
                self.open(Screen::Finale(score, place));
            }
        }
        Ok(())
    }

    /// Does what the state of the session calls for.
    pub(super) fn follow_session(&mut self) {
        let (is_bare, session) = (self.screens.is_empty(), &mut self.session);
        match (&mut session.source, &session.epilogue) {
            (Source::Attract(_), _) => self.follow_attract(),
            _ if let Some(fault) = session.fault.clone().filter(|_| is_bare) => {
                self.open(Screen::Fault(fault))
            }
            (Source::Live(run), None) if run.world.progress.outcome != Outcome::Running => {
                session.epilogue = Some(run.world.clone());
                let ended = run.end_recordings();
                self.keep_failure(ended);
                self.freeze();
            }
            (Source::Live(run), Some(later))
                if is_bare && later.progress.tick >= run.world.progress.tick + RESULTS_DELAY =>
            {
                self.show_results()
            }
            (Source::Recorded(playback), _) if playback.position() == playback.replay().ticks() => {
                session.is_held = true
            }
            (Source::Ending(world, score, place), _)
                if is_bare && world.is_spent() && world.progress.message.is_empty() =>
            {
                let finale = Screen::Finale(*score, *place);
                self.open(finale);
            }
            _ => {}
        }
    }

    /// Shows the stage that a menu speaks of, or else each in turn.
    fn follow_attract(&mut self) {
        let (progress, content) = (&self.session.world().progress, &self.content);
        let is_over = progress.tick > ATTRACT_TICKS || progress.outcome != Outcome::Running;
        let level = match self.menu().and_then(|menu| menu.preview) {
            Some(level) => Some(level).filter(|level| is_over || *level != progress.level),
            None if is_over => {
                menus::next_stage(content, &progress.level).cloned().or(content.find_level(None).ok())
            }
            None => None,
        };
        if let Some(session) = level.and_then(|level| Session::attract(content, &level).ok()) {
            self.session = session;
        }
    }
}
