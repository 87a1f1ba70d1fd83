//! A world in real time: fixed ticks from a clock that varies.

use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_sim::{
    Content, Cue, Input, InterpolatedView, Outcome, Playback, Setup, TICK, TICK_RATE, World, autopilot,
};
use web_time::{Duration, Instant};

use crate::failure::Failure;
use crate::notices::note;
use crate::run::Run;

/// After a stall the game goes on from where it was, instead of racing to catch up.
pub const LONGEST_FRAME: f32 = 0.2;
/// The attract mode starts this many ticks in, where the action has begun, unless that takes long.
const HEAD_START: u32 = 6 * TICK_RATE;
const HEAD_START_TIME: Duration = Duration::from_millis(150);
/// Seconds of play after a hit-stop in which another is not felt, so that a chain of kills does not stutter.
const HIT_STOP_REST: f32 = 0.25;
/// A hit-stop of more seconds than this is always felt.
const LONG_HIT_STOP: f32 = 0.1;

/// What moves a session's world.
pub enum Source {
    Live(Box<Run>),
    Recorded(Box<Playback>),
    /// The autopilot, behind the menus.
    Attract(Box<World>),
    /// The scene after the campaign.
    Ending(Box<World>),
}

pub struct Session {
    pub source: Source,
    pub view: InterpolatedView,
    /// A copy of a run that has ended, which plays on behind its results.
    pub epilogue: Option<World>,
    /// Whether that copy has stopped, with a fault that is of no concern to the run.
    pub is_epilogue_over: bool,
    /// What stopped it.
    pub fault: Option<Failure>,
    /// Whether a viewer or a developer has stopped the clock.
    pub is_held: bool,
    pub speed: f32,
    /// Seconds that have passed and are not yet a tick.
    owed: f32,
    /// Seconds of hit-stop that are left. Below 0, the seconds since the last.
    hit_stop: f32,
}

impl Source {
    pub fn world(&self) -> &World {
        match self {
            Self::Live(run) => &run.world,
            Self::Recorded(playback) => playback.world(),
            Self::Attract(world) | Self::Ending(world) => world,
        }
    }

    /// Runs one tick, and says whether there was one.
    fn step(&mut self, input: Input) -> Result<bool, Failure> {
        match self {
            Self::Live(run) if run.world.progress.outcome != Outcome::Running => return Ok(false),
            Self::Live(run) => _ = run.step(input)?,
            Self::Recorded(playback) => return Ok(playback.step()?),
            Self::Attract(world) => world.step(autopilot(world))?,
            Self::Ending(world) => world.step(Input::default())?,
        }
        Ok(true)
    }
}

impl Session {
    pub fn new(source: Source) -> Self {
        let mut session = Self {
            view: InterpolatedView::new(source.world()),
            source,
            epilogue: None,
            is_epilogue_over: false,
            fault: None,
            is_held: false,
            speed: 1.0,
            owed: 0.0,
            hit_stop: 0.0,
        };
        session.skip_empty_start();
        session
    }

    pub fn attract(content: &Arc<Content>, level: &Name) -> Result<Self, Failure> {
        let setup = Setup { level: level.clone(), seed: 1, ..Setup::default() };
        let world = World::new(content.clone(), &setup)?;
        let mut session = Self::new(Source::Attract(Box::new(world)));
        let start = Instant::now();
        while session.world().progress.tick < HEAD_START && start.elapsed() < HEAD_START_TIME {
            if !session.step(Input::default()) {
                break;
            }
        }
        Ok(session)
    }

    /// What is shown.
    pub fn world(&self) -> &World {
        self.epilogue.as_ref().unwrap_or(self.source.world())
    }

    pub fn run(&self) -> Option<&Run> {
        if let Source::Live(run) = &self.source { Some(run) } else { None }
    }

    pub fn run_mut(&mut self) -> Option<&mut Run> {
        if let Source::Live(run) = &mut self.source { Some(run) } else { None }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Source::Recorded(playback) = &self.source { Some(playback) } else { None }
    }

    pub fn is_attract(&self) -> bool {
        matches!(self.source, Source::Attract(_))
    }

    pub fn is_at_end_of_replay(&self) -> bool {
        self.playback().is_some_and(|playback| playback.position() == playback.replay().ticks())
    }

    /// Starts the picture afresh, for a run that has been given another world.
    pub fn reset(&mut self) {
        self.view = InterpolatedView::new(self.source.world());
        self.epilogue = None;
        self.is_epilogue_over = false;
        self.fault = None;
        self.owed = 0.0;
        self.hit_stop = 0.0;
    }

    /// Goes to a tick of a replay.
    pub fn seek(&mut self, position: usize) {
        let Source::Recorded(playback) = &mut self.source else { return };
        self.fault = playback.seek(position).err().map(Failure::from);
        self.view = InterpolatedView::new(playback.world());
        self.skip_empty_start();
    }

    /// A level has no entity before its first tick, so a replay that stood there would show nothing.
    fn skip_empty_start(&mut self) {
        if self.playback().is_some() && self.world().progress.tick == 0 {
            self.step(Input::default());
        }
    }

    /// Puts off the next tick.
    pub fn hold_still(&mut self, seconds: f32) {
        self.hit_stop = seconds;
    }

    /// Lets time pass, and returns how many ticks are due.
    pub fn due(&mut self, seconds: f32) -> u32 {
        let seconds = if self.is_held { 0.0 } else { seconds.min(LONGEST_FRAME) * self.speed };
        self.owed += (seconds - self.hit_stop.max(0.0)).max(0.0);
        self.hit_stop -= seconds;
        let ticks = (self.owed / TICK) as u32;
        self.owed -= ticks as f32 * TICK;
        ticks
    }

    /// The share of the next tick that has passed.
    pub fn share(&self) -> f32 {
        if self.is_held { 1.0 } else { (self.owed / TICK).min(1.0) }
    }

    /// Runs one tick, and says whether there was one.
    pub fn step(&mut self, input: Input) -> bool {
        if self.fault.is_some() {
            return false;
        }
        let stepped = match &mut self.epilogue {
            Some(world) => {
                self.is_epilogue_over = self.is_epilogue_over || world.step(Input::default()).is_err();
                Ok(!self.is_epilogue_over)
            }
            None => self.source.step(input),
        };
        match stepped {
            Ok(true) => {}
            Ok(false) => return false,
            Err(fault) => {
                note(&format!("the run has stopped: {fault}"));
                self.fault = Some(fault);
                return false;
            }
        }
        let world = self.epilogue.as_ref().unwrap_or(self.source.world());
        self.view.step(world);
        for cue in world.cues() {
            if let Cue::HitStop(seconds) = *cue
                && (self.hit_stop < -HIT_STOP_REST || seconds > LONG_HIT_STOP)
            {
                self.hit_stop = self.hit_stop.max(seconds);
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_refresh_rate_gives_sixty_ticks_a_second_and_a_hit_stop_only_delays_them() {
        let content = crate::packs::built_in().unwrap();
        let setup = Setup { level: content.find_level(None).unwrap(), ..Setup::default() };
        let ticks = |rate: u32, hit_stop: f32| {
            let session =
                Session::new(Source::Attract(Box::new(World::new(content.clone(), &setup).unwrap())));
            let mut session = Session { hit_stop, owed: TICK / 2.0, ..session };
            (0..10 * rate).map(|_| session.due(1.0 / rate as f32)).sum::<u32>()
        };
        assert_eq!([24, 60, 75, 144, 360].map(|rate| ticks(rate, 0.0)), [600; 5]);
        assert_eq!(ticks(144, 0.25), 585);
    }
}
