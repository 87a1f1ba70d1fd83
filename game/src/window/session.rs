//! Play in real time: fixed ticks from a varying clock, pausing, and what follows the end of a level.

use voxcade_defs::{Choice, Name};
use voxcade_sim::{Outcome, Playback, Setup, TICK, TICK_RATE, World};

use crate::Failure;
use crate::audio::Audio;
use crate::controls::{Action, Controls};
use crate::run::{Run, clock_seed};
use crate::stage::{Caption, Show};

/// After a stall the game goes on from where it was, instead of racing to catch up.
const LONGEST_FRAME: f32 = 0.2;
/// Ticks that the arrow keys skip in a replay.
const SKIP: usize = 5 * TICK_RATE as usize;
/// The lives that a continue gives.
const CONTINUE_LIVES: u32 = 3;

pub enum Source {
    Live(Box<Run>),
    Recorded(Box<Playback>),
}

pub struct Session {
    source: Source,
    pub show: Show,
    pub controls: Controls,
    pub is_paused: bool,
    /// What stopped the run. It stays on the screen until the player quits.
    pub fault: Option<String>,
    had_focus: bool,
    audio: Option<Option<Audio>>,
    /// Seconds that have passed and are not yet a tick.
    owed: f32,
}

impl Source {
    fn world(&self) -> &World {
        match self {
            Self::Live(run) => &run.world,
            Self::Recorded(playback) => playback.world(),
        }
    }
}

impl Session {
    pub fn new(source: Source) -> Self {
        Self {
            show: Show::new(source.world()),
            source,
            controls: Controls::new(),
            is_paused: false,
            fault: None,
            had_focus: false,
            audio: None,
            owed: 0.0,
        }
    }

    /// Looks for an audio device, the first time that it is called.
    pub fn open_audio(&mut self) {
        self.audio.get_or_insert_with(Audio::open);
    }

    pub fn world(&self) -> &World {
        self.source.world()
    }

    /// Runs the ticks that are due, and returns the share of the next that has passed.
    pub fn advance(&mut self, seconds: f32) -> f32 {
        self.owed += if self.is_paused { 0.0 } else { seconds.min(LONGEST_FRAME) };
        while self.owed >= TICK && self.fault.is_none() {
            self.owed -= TICK;
            let input = self.controls.take();
            let has_stepped = match &mut self.source {
                Source::Live(run) => run.step(input).map(|_| true),
                Source::Recorded(playback) => playback.step().map_err(Failure::from),
            };
            if has_stepped.map_err(|Failure(fault)| self.fault = Some(fault)) != Ok(true) {
                self.set_paused(true);
                break;
            }
            self.show.step(self.source.world());
            self.audio.iter_mut().flatten().for_each(|audio| audio.follow(self.source.world()));
        }
        (self.owed / TICK).min(1.0)
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        self.audio.iter_mut().flatten().for_each(|audio| audio.set_paused(is_paused));
    }

    /// Losing the keyboard pauses the game.
    pub fn set_focus(&mut self, is_focused: bool) {
        if std::mem::replace(&mut self.had_focus, is_focused) && !is_focused {
            self.controls.release();
            self.set_paused(true);
        }
    }

    fn next_level(&self) -> Option<Name> {
        let (world, levels) = (self.world(), self.world().content().levels());
        let mut campaign = levels
            .iter()
            .filter(|(_, level)| level.order.is_some())
            .skip_while(|(name, _)| **name != world.progress.level);
        campaign.nth(1).map(|(name, _)| (*name).clone())
    }

    /// Does what a key asks for outside play, and says whether that is to quit.
    pub fn act(&mut self, action: Action) -> Result<bool, Failure> {
        if self.fault.is_some() {
            return Ok(matches!(action, Action::Quit | Action::Pause | Action::Confirm));
        }
        let (outcome, next_level) = (self.world().progress.outcome, self.next_level());
        let is_stopped = self.is_paused || outcome != Outcome::Running;
        let start = |world: &World, level: Option<Name>| {
            let level = level.unwrap_or(world.progress.level.clone());
            World::new(
                world.content().clone(),
                &Setup {
                    level,
                    seed: clock_seed(),
                    difficulty: world.progress.difficulty,
                    ..Setup::default()
                },
            )
        };
        match (action, &mut self.source, outcome) {
            (Action::Quit, ..) => return Ok(is_stopped),
            (Action::Left, Source::Recorded(playback), _) => {
                playback.seek(playback.position().saturating_sub(SKIP))?
            }
            (Action::Right, Source::Recorded(playback), _) => playback.seek(playback.position() + SKIP)?,
            (Action::Retry, Source::Live(run), _) if is_stopped => {
                run.switch_to(start(&run.world, None)?, None)?
            }
            (Action::Confirm | Action::Pause, Source::Live(run), Outcome::Cleared) => {
                run.switch_to(start(&run.world, next_level)?, None)?
            }
            (Action::Confirm | Action::Pause, Source::Live(run), Outcome::Lost) => {
                let mut world = run.checkpoint.clone().map_or_else(|| start(&run.world, None), Ok)?;
                world.prepare_continue(CONTINUE_LIVES);
                run.switch_to(world, run.checkpoint.clone())?;
            }
            (Action::Pause | Action::Confirm, ..) => {
                self.set_paused(!self.is_paused && action == Action::Pause);
                return Ok(false);
            }
            _ => return Ok(false),
        }
        self.show = Show::new(self.source.world());
        self.set_paused(false);
        Ok(false)
    }

    pub fn caption(&self) -> Option<Caption> {
        let caption = |heading: &str, lines: &[&str]| Caption {
            heading: heading.to_owned(),
            lines: lines.iter().map(|&line| line.to_owned()).collect(),
        };
        match (&self.source, Caption::of_outcome(self.world())) {
            _ if let Some(fault) = &self.fault => Some(Caption::of_fault(fault)),
            (Source::Recorded(playback), _) => {
                let heading =
                    if playback.position() == playback.replay().ticks() { "END OF REPLAY" } else { "PAUSED" };
                self.is_paused.then(|| caption(heading, &["Left and Right skip    P plays    Q quits"]))
            }
            (Source::Live(run), Some(mut ending)) => {
                let keys = match (run.world.progress.outcome, self.next_level(), &run.checkpoint) {
                    (Outcome::Cleared, Some(_), _) => "Enter goes on    R plays again    Q quits",
                    (Outcome::Lost, _, Some(_)) => "Enter continues    R starts again    Q quits",
                    _ => "Enter plays again    Q quits",
                };
                ending.lines.push(keys.to_owned());
                Some(ending)
            }
            (Source::Live(_), None) => self.is_paused.then(|| {
                caption(
                    "PAUSED",
                    &[
                        "Arrows move    Space fires    Shift dashes    X bombs",
                        "P resumes    R starts again    Q quits",
                    ],
                )
            }),
        }
    }

    /// The window's title, which also serves packs that have no font.
    pub fn title(&self) -> String {
        let (world, progress) = (self.world(), &self.world().progress);
        let game = Some(&*world.content().game.title).filter(|title| !title.is_empty()).unwrap_or("Voxcade");
        let state = if let Some(fault) = &self.fault {
            fault
        } else if self.is_paused {
            "paused"
        } else {
            Some(progress.outcome).filter(|&outcome| outcome != Outcome::Running).map_or("", Outcome::word)
        };
        let message = if world.content().game.font.is_empty() { &*progress.message } else { "" };
        let parts = [
            "voxcade",
            if game == "Voxcade" { "" } else { game },
            &format!("score {}", progress.score),
            &format!("lives {}", world.lives()),
            state,
            message,
        ];
        voxcade_files::printable(
            &parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" - "),
        )
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        match &mut self.source {
            Source::Live(run) => run.finish(),
            Source::Recorded(_) => Ok(()),
        }
    }
}
