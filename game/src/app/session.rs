//! A world in real time: fixed ticks from a clock that varies.

use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_sim::{Content, Cue, Input, Outcome, Playback, Setup, TICK, TICK_RATE, World, autopilot};
use web_time::{Duration, Instant};

use crate::Failure;
use crate::run::Run;
use crate::stage::Show;

/// After a stall the game goes on from where it was, instead of racing to catch up.
const LONGEST_FRAME: f32 = 0.2;
/// An attract replay starts this many ticks in, where the action has begun, unless that takes long.
const HEAD_START: (u32, Duration) = (6 * TICK_RATE, Duration::from_millis(150));
/// Seconds of play after a hit-stop in which another is not felt, so that a chain of kills does not stutter.
const HIT_STOP_REST: f32 = 0.25;

pub enum Source {
    Live(Box<Run>),
    Recorded(Box<Playback>),
    /// The autopilot, behind the menus.
    Attract(Box<World>),
    /// The scene after the campaign, with the campaign's score and its place.
    Ending(Box<World>, u64, Option<usize>),
}

pub struct Session {
    pub source: Source,
    pub show: Show,
    /// A copy of a run that has ended, which plays on behind its results.
    pub epilogue: Option<World>,
    /// What stopped it.
    pub fault: Option<String>,
    /// Whether a viewer or a developer has stopped the clock.
    pub is_held: bool,
    pub speed: f32,
    /// Seconds that have passed and are not yet a tick.
    owed: f32,
    /// Seconds of hit-stop that are left. Below 0, the seconds since the last.
    hit_stop: f32,
}

impl Source {
    fn world(&self) -> &World {
        match self {
            Self::Live(run) => &run.world,
            Self::Recorded(playback) => playback.world(),
            Self::Attract(world) | Self::Ending(world, ..) => world,
        }
    }
}

impl Session {
    pub fn new(source: Source) -> Self {
        let show = Show::new(source.world());
        Self {
            source,
            show,
            epilogue: None,
            fault: None,
            is_held: false,
            speed: 1.0,
            owed: 0.0,
            hit_stop: 0.0,
        }
    }

    pub fn attract(content: &Arc<Content>, level: &Name) -> Result<Self, Failure> {
        let world =
            World::new(content.clone(), &Setup { level: level.clone(), seed: 1, ..Setup::default() })?;
        let (mut session, start) = (Self::new(Source::Attract(Box::new(world))), Instant::now());
        while session.world().progress.tick < HEAD_START.0
            && start.elapsed() < HEAD_START.1
            && session.step(Input::default())
        {}
        Ok(session)
    }

    /// What is shown.
    pub fn world(&self) -> &World {
        self.epilogue.as_ref().unwrap_or(self.source.world())
    }

    pub fn run(&mut self) -> Option<&mut Run> {
        if let Source::Live(run) = &mut self.source { Some(run) } else { None }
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
        let stepped = match (&mut self.epilogue, &mut self.source) {
            _ if self.fault.is_some() => Ok(false),
            (Some(world), _) => Ok(world.step(Input::default()).is_ok()),
            (_, Source::Live(run)) if run.world.progress.outcome != Outcome::Running => Ok(false),
            (_, Source::Live(run)) => run.step(input).map(|_| true),
            (_, Source::Recorded(playback)) => playback.step().map_err(Failure::from),
            (_, Source::Attract(world)) => world.step(autopilot(world)).map(|()| true).map_err(Failure::from),
            (_, Source::Ending(world, ..)) => {
                world.step(Input::default()).map(|()| true).map_err(Failure::from)
            }
        };
        let has_stepped = stepped.unwrap_or_else(|Failure(fault)| {
            self.fault = Some(fault);
            false
        });
        if has_stepped {
            let world = self.epilogue.as_ref().unwrap_or(self.source.world());
            self.show.step(world);
            for cue in world.cues() {
                if let Cue::HitStop(seconds) = *cue
                    && (self.hit_stop < -HIT_STOP_REST || seconds > 0.1)
                {
                    self.hit_stop = self.hit_stop.max(seconds);
                }
            }
        }
        has_stepped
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
