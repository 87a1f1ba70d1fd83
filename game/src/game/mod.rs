//! From one session to the next: the attract mode, a run, its next stage and the ending. It saves runs and
//! enters their scores, and knows no screen: the questions that guard its functions are asked in `app`.

mod library;
mod update;

use std::path::Path;

pub use library::Library;
use voxcade_defs::Name;
use voxcade_sim::{Outcome, Setup, TICK_RATE, World};

use crate::campaign;
use crate::failure::Failure;
use crate::notices::{notice, or_notice};
use crate::platform::{clock_seed, now};
use crate::run::{Run, open_replay};
use crate::session::{Session, Source};
use crate::store::saves::Claim;
use crate::store::{Document, Score, Scores, copies};

/// Ticks from the end of a level to its results, to see the last blast.
const RESULTS_DELAY: u32 = TICK_RATE * 3 / 4;
/// Ticks after which the attract mode goes on to the next stage.
const ATTRACT_TICKS: u32 = 45 * TICK_RATE;

pub struct Game {
    pub library: Library,
    pub session: Session,
    pub scores: Document<Scores>,
    /// Of the level or the campaign that ended last.
    pub last_result: Option<RunResult>,
    /// The first file that was asked for by name and could not be written, for the exit code.
    failure: Option<Failure>,
}

pub struct RunResult {
    pub score: Score,
    /// On its board, from 1.
    pub place: Option<usize>,
}

/// What a session has come to, which the player must be shown.
pub enum Event {
    Fault(Failure),
    LevelOver,
    EndingOver,
}

impl Game {
    /// A game that starts with `source`, or in the attract mode.
    pub fn new(library: Library, source: Option<Source>) -> Result<Self, Failure> {
        let mut session = match source {
            Some(source) => Session::new(source),
            None => Session::attract(&library.content, &library.first_level()?)?,
        };
        if let Some(run) = session.run_mut() {
            run.start_auto_recording();
        }
        Ok(Self { library, session, scores: Document::load("scores"), last_result: None, failure: None })
    }

    fn begin(&mut self, session: Session) {
        self.leave_run();
        self.session = session;
        if let Some(run) = self.session.run_mut() {
            run.start_auto_recording();
        }
    }

    fn leave_run(&mut self) {
        or_notice(self.autosave());
        let finished = self.session.run_mut().map_or(Ok(()), Run::finish);
        self.keep_failure(finished);
    }

    fn keep_failure(&mut self, result: Result<(), Failure>) {
        if let Err(failure) = result {
            notice(&failure.to_string());
            self.failure.get_or_insert(failure);
        }
    }

    pub fn autosave(&mut self) -> Result<(), Failure> {
        // A world that stopped halfway through a tick must not replace a good save.
        if self.session.fault.is_some() {
            return Ok(());
        }
        self.session.run_mut().map_or(Ok(()), Run::autosave)
    }

    pub fn has_progress(&self) -> bool {
        self.session.run().is_some_and(Run::has_progress)
    }

    pub fn begin_attract(&mut self) -> Result<(), Failure> {
        self.begin(Session::attract(&self.library.content, &self.library.first_level()?)?);
        Ok(())
    }

    /// Starts a new run, which replaces the save that it is given a claim on.
    pub fn launch(&mut self, setup: &Setup, claim: Option<Claim>) -> Result<(), Failure> {
        let mut run = Run::new(World::new(self.library.content.clone(), setup)?);
        run.claim = claim;
        self.begin(Session::new(Source::Live(Box::new(run))));
        Ok(())
    }

    pub fn resume(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        // First, because the save may be an earlier state of the run in play, which then has no claim.
        or_notice(self.autosave());
        let run = Run::resume(path, bytes, &self.library.packs)?;
        self.begin(Session::new(Source::Live(Box::new(run))));
        Ok(())
    }

    pub fn watch(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
        let playback = open_replay(path, bytes, &self.library.packs, 0)?;
        self.begin(Session::new(Source::Recorded(Box::new(playback))));
        Ok(())
    }

    /// Goes on with another world in the same run, whose options and files stay.
    fn switch_to(&mut self, world: World, checkpoint: Option<World>) {
        let Some(run) = self.session.run_mut() else {
            return self.begin(Session::new(Source::Live(Box::new(Run::new(world)))));
        };
        let ended = run.switch_to(world, checkpoint);
        self.keep_failure(ended);
        self.session.reset();
    }

    pub fn restart(&mut self) -> Result<(), Failure> {
        let world = campaign::restarted(self.session.source.world(), clock_seed())?;
        self.switch_to(world, None);
        Ok(())
    }

    pub fn spend_continue(&mut self) -> Result<(), Failure> {
        let checkpoint = self.session.run().and_then(|run| run.checkpoint.clone());
        let world = campaign::continued(self.session.source.world(), checkpoint.as_ref())?;
        self.switch_to(world, checkpoint);
        Ok(())
    }

    /// Goes on from a cleared stage to the next, or to the ending if the game has one.
    pub fn advance_campaign(&mut self) -> Result<(), Failure> {
        let cleared = self.session.source.world().clone();
        if let Some(next) = campaign::next_stage(cleared.content(), &cleared.progress.level) {
            self.switch_to(campaign::carried_into(&cleared, next, clock_seed())?, None);
            return Ok(());
        }
        self.enter_score(campaign::final_score(&cleared, now()));
        if let Some(run) = self.session.run_mut() {
            run.has_finished_campaign = true;
        }
        or_notice(self.autosave());
        if let Some(ending) = campaign::ending(cleared.content()) {
            let scene = campaign::carried_into(&cleared, ending, clock_seed())?;
            self.begin(Session::new(Source::Ending(Box::new(scene))));
        }
        Ok(())
    }

    fn enter_score(&mut self, mut score: Score) {
        score.name = self.scores.value.latest_name(&score.game, score.players);
        let counts = self.session.run().is_some_and(Run::is_played);
        let place = if counts { self.scores.update(|scores| scores.add(&score)) } else { None };
        self.last_result = Some(RunResult { score, place });
    }

    /// The last result as its board has it, if it has a place there.
    pub fn last_entry(&self) -> Option<&Score> {
        self.scores.value.entry(&self.last_result.as_ref().filter(|result| result.place.is_some())?.score)
    }

    pub fn sign_last_entry(&mut self, name: &str) {
        if let Some(result) = &self.last_result {
            self.scores.update(|scores| scores.sign(&result.score, name));
        }
    }

    /// Does what the state of the session calls for. An event is returned for as long as it holds.
    pub fn follow(&mut self) -> Option<Event> {
        match &self.session.source {
            Source::Attract(_) => None,
            _ if let Some(fault) = &self.session.fault => Some(Event::Fault(fault.clone())),
            Source::Live(run) if run.world.progress.outcome == Outcome::Running => None,
            Source::Live(run) => {
                let results_tick = run.world.progress.tick + RESULTS_DELAY;
                if self.session.epilogue.is_none() {
                    self.end_level();
                }
                let is_due = self.session.world().progress.tick >= results_tick;
                (is_due || self.session.is_epilogue_over).then_some(Event::LevelOver)
            }
            Source::Recorded(_) => {
                self.session.is_held |= self.session.is_at_end_of_replay();
                None
            }
            Source::Ending(world) => {
                let is_over = world.is_spent() && world.progress.message.is_empty();
                is_over.then_some(Event::EndingOver)
            }
        }
    }

    /// All is stored at once: the page may be closed before the results are shown.
    fn end_level(&mut self) {
        let world = self.session.source.world().clone();
        self.enter_score(campaign::level_score(&world, now()));
        or_notice(self.autosave());
        let ended = self.session.run_mut().map_or(Ok(()), Run::end_recordings);
        self.keep_failure(ended);
        self.session.epilogue = Some(world);
    }

    /// In the attract mode, shows the stage that a menu speaks of, or else each in turn.
    pub fn follow_attract(&mut self, preview: Option<Name>) {
        let progress = &self.session.world().progress;
        let content = &self.library.content;
        let is_over = progress.tick > ATTRACT_TICKS || progress.outcome != Outcome::Running;
        let level = match preview {
            Some(level) if is_over || level != progress.level => Some(level),
            None if is_over => {
                campaign::next_stage(content, &progress.level).cloned().or(self.library.first_level().ok())
            }
            _ => None,
        };
        if let Some(level) = level
            && let Ok(session) = Session::attract(content, &level)
        {
            self.session = session;
        }
    }

    /// Goes on with a world that a developer has changed, with no break in the picture or the sound.
    #[cfg(dev)]
    pub fn replace_world(&mut self, world: World, checkpoint: Option<World>) {
        self.session.view.latest.capture(&world);
        let ended = self.session.run_mut().map_or(Ok(()), |run| run.switch_to(world, checkpoint));
        self.keep_failure(ended);
        self.session.fault = None;
        self.session.epilogue = None;
        self.session.is_epilogue_over = false;
    }

    /// Takes up other content. If the run cannot go on under it, nothing changes.
    #[cfg(dev)]
    pub fn reload(&mut self, content: std::sync::Arc<voxcade_sim::Content>) -> Result<(), Failure> {
        match &mut self.session.source {
            Source::Live(run) => {
                let checkpoint = run
                    .checkpoint
                    .as_ref()
                    .map(|world| voxcade_sim::dev::reload(world, content.clone()))
                    .transpose()?;
                let world = voxcade_sim::dev::reload(&run.world, content.clone())?;
                self.replace_world(world, checkpoint);
            }
            Source::Attract(world) | Source::Ending(world) => {
                **world = voxcade_sim::dev::reload(world, content.clone())?
            }
            // It is checked against the packs that it was made with.
            Source::Recorded(_) => {}
        }
        self.library.content = content;
        Ok(())
    }

    /// Puts everything away, and says what went wrong since the start.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.leave_run();
        copies::prune();
        self.failure.take().or(self.session.fault.take()).map_or(Ok(()), Err)
    }
}
