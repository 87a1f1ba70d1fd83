//! From one session to the next: starting, ending, freezing and scoring runs.

use std::path::Path;

use voxcade_defs::Name;
use voxcade_sim::{Carried, Header, Outcome, Setup, TICK_RATE, World};

use super::{App, Session, Source};
use crate::Failure;
use crate::menus::{self, Screen};
use crate::notices::{notice, or_notice};
use crate::packs::{self, Packs};
use crate::run::{Archive, Run, open_replay};
use crate::store::{self, CAMPAIGN, Score, copies, files};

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
        self.session.run().into_iter().for_each(|run| run.archive = Archive::Due);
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
                notice(&Failure::in_file(&aside, "this frozen run could not be read, so it was set aside").0);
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

    pub(super) fn watch(&mut self, path: &Path) -> Result<(), Failure> {
        self.begin(Session::new(Source::Recorded(Box::new(open_replay(path, &self.packs, 0)?))));
        Ok(())
    }

    /// The world of the run, or else the one that is shown.
    fn own_world(&mut self) -> World {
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
        self.session.run().into_iter().for_each(|run| run.is_over = true);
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

    /// Returns its place on the board.
    fn enter_score(&mut self, world: &World, board: &str, remark: &str) -> Option<usize> {
        self.session.run().filter(|run| run.is_played())?;
        let (progress, content) = (&world.progress, world.content());
        let score = Score {
            game: content.game.title.clone(),
            board: board.into(),
            difficulty: progress.difficulty,
            points: if board == CAMPAIGN { progress.score } else { progress.level_score() },
            ship: content.ship(&progress.ship).map(|info| info.ship.title).unwrap_or_default(),
            remark: remark.into(),
            seed: progress.seed,
            date: store::now(),
        };
        let mut place = None;
        self.scores.update(|scores| place = scores.add(&score));
        place
    }

    /// The board that a run's score is headed for.
    pub(super) fn board_of(world: &World) -> &str {
        if menus::leads_on(world) { CAMPAIGN } else { &world.progress.level }
    }

    pub(super) fn show_results(&mut self) {
        let world = self.own_world();
        let (level, sounds) = (&world.progress.level, &world.content().game.menu_sounds);
        let (board, remark, sound) = if world.progress.outcome == Outcome::Cleared {
            (&**level, world.rank().map_or("", |rank| &**rank), &sounds.results)
        } else {
            let board = Self::board_of(&world);
            (
                board,
                if board == CAMPAIGN { menus::level_title(level, world.level()) } else { "" },
                &sounds.game_over,
            )
        };
        let place = self.enter_score(&world, board, remark);
        self.play_sound(sound);
        self.open(Screen::Outcome(Box::new(world), place));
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

    /// Takes a file that was dropped on the window: a replay, a save, a ship, a game or a mod.
    pub fn take_file(&mut self, path: &Path) {
        let taken = files::read_start(path, 8).and_then(|magic| match &magic[..] {
            b"VXREPLAY" => self.watch(path),
            b"VXSAVE\r\n" => self.thaw(path),
            _ => self.take_pack(path),
        });
        or_notice(taken);
    }

    fn take_pack(&mut self, path: &Path) -> Result<(), Failure> {
        let named = packs::open(path)?;
        let playable = |packs: Packs| {
            let content = packs.load_with_hangar(&self.content)?;
            content.find_level(None).map_err(|cause| Failure::in_file(path, cause)).map(|_| (packs, content))
        };
        match packs::with_ships(&self.content, named.clone()) {
            _ if self.content.pack_hashes().contains(&voxcade_sim::Content::hash_of(&named.0)) => {
                notice("The game has that pack already.")
            }
            Ok(content) if self.packs.base.is_empty() => {
                let name = store::slug(&path.file_stem().unwrap_or_default().to_string_lossy());
                let hash = voxcade_sim::Content::hash_of(&named.0);
                files::write(&packs::hangar().join(format!("{name}-{hash:.8}.vxpack")), &named.0.to_vec()?)?;
                notice("The ship is in the hangar.");
                self.content = content;
            }
            _ => {
                let as_mod = Packs { mods: vec![path.to_owned()], ..self.packs.clone() };
                let found = playable(Packs { base: vec![path.to_owned()], mods: Vec::new() })
                    .or_else(|_| playable(as_mod))?;
                // The run is frozen as the game that it is of.
                self.go_to_title()?;
                (self.packs, self.content) = found;
            }
        }
        self.go_to_title()
    }
}
