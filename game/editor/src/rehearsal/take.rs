//! One run of a level, as far as its thread has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

use voxcade_sim::Content;

use super::axis::Axis;
use super::runner::{Ending, Fate, Report, Runner, SAMPLE_TICKS, SEEDS, SketchOrder};
use super::scene::{Keyframe, Moment, Pilot};

pub struct Take {
    pub(super) pilot: Pilot,
    pub axis: Axis,
    shots: Vec<u32>,
    keyframes: Vec<Arc<Keyframe>>,
    pub fates: Vec<Fate>,
    /// With the tick at which it came. Nothing more is added to the run after this is known.
    pub ending: Option<(Ending, u32)>,
    /// Where a slow autopilot lost a life, with each of the first `seeds`.
    pub deaths: Vec<Moment>,
    pub seeds: u32,
    pub(super) sketch: Option<Keyframe>,
    pub(super) is_sketching: bool,
    reports: Receiver<Report>,
    is_dropped: Arc<AtomicBool>,
}

impl Take {
    pub const SEEDS: u32 = SEEDS;

    pub(super) fn start(content: Arc<Content>, pilot: Pilot, sketch: Option<SketchOrder>) -> Self {
        let (sender, reports) = mpsc::channel();
        let is_dropped = Arc::new(AtomicBool::new(false));
        let runner =
            Runner { content, pilot: pilot.clone(), reports: sender, is_dropped: is_dropped.clone() };
        std::thread::spawn(move || runner.run(sketch));
        Self {
            pilot,
            axis: Axis::default(),
            shots: Vec::new(),
            keyframes: Vec::new(),
            fates: Vec::new(),
            ending: None,
            deaths: Vec::new(),
            seeds: 0,
            sketch: None,
            is_sketching: true,
            reports,
            is_dropped,
        }
    }

    /// Takes in what the thread has found.
    pub(super) fn poll(&mut self) {
        for report in self.reports.try_iter() {
            match report {
                Report::Sketch(sketch) => {
                    self.sketch = sketch;
                    self.is_sketching = false;
                }
                Report::Stretch(stretch) => {
                    self.axis.extend(stretch.clocks);
                    self.shots.extend(stretch.shots);
                    self.fates.extend(stretch.fates);
                    self.keyframes.extend(stretch.keyframe.map(Arc::new));
                }
                Report::Ended(ending, tick) => self.ending = Some((ending, tick)),
                Report::Deaths(deaths) => {
                    self.deaths.extend(deaths);
                    self.seeds += 1;
                }
            }
        }
    }

    /// Ends the thread. What it has reported stays.
    pub(super) fn stop(&self) {
        self.is_dropped.store(true, Ordering::Relaxed);
    }

    pub fn last_tick(&self) -> u32 {
        self.axis.last_tick()
    }

    /// Whether there is nothing more to learn about the run up to `moment`.
    pub(super) fn has_reached(&self, moment: Moment) -> bool {
        self.ending.is_some() || !self.keyframes.is_empty() && self.axis.moment_at(self.last_tick()) >= moment
    }

    /// Ticks, each with how many shots that can hit a player are on the field then.
    pub fn shots(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (1..).map(|sample| sample * SAMPLE_TICKS).zip(self.shots.iter().copied())
    }

    /// The last keyframe up to `tick`, or else the first.
    pub(super) fn keyframe_before(&self, tick: u32) -> Option<&Arc<Keyframe>> {
        let later = self.keyframes.partition_point(|keyframe| keyframe.tick <= tick);
        self.keyframes.get(later.saturating_sub(1))
    }

    /// How many entities its keyframes hold, which is most of its memory.
    pub fn kept_entities(&self) -> usize {
        self.keyframes.iter().map(|keyframe| keyframe.entity_count()).sum()
    }
}

impl Drop for Take {
    fn drop(&mut self) {
        self.stop();
    }
}
