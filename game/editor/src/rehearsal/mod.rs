//! A level as it plays, at whichever moment the playhead is.
//!
//! After an edit the level is played again from its start, which takes a second or two. Until that run
//! reaches the playhead, a sketch is shown: a keyframe of the earlier run, taken up under the new content
//! and played on. It is exact if the edit changes nothing before that keyframe.

mod axis;
mod forecast;
mod runner;
mod scene;
mod take;

use std::sync::Arc;

pub use axis::Axis;
pub use forecast::Forecast;
pub use runner::{Ending, Fate};
use runner::{KEYFRAME_TICKS, SketchOrder};
pub use scene::{Moment, Pilot, Scene};
pub use take::Take;
use voxcade_sim::{Content, InterpolatedView, TICK_RATE};

/// How far before the playhead a sketch starts.
const SKETCH_TICKS: u32 = 10 * TICK_RATE;
/// The last ticks of a seek are also run for show, so that blasts and sparks are there.
const SHOW_TICKS: u32 = 15;

/// What is at the playhead.
pub struct Shown {
    pub scene: Scene,
    pub view: InterpolatedView,
    /// Whether it is of the run under the present content, and neither a sketch nor an earlier run's.
    pub is_exact: bool,
    /// Where the playhead was when it was made.
    made_for: Moment,
}

pub struct Rehearsal {
    take: Take,
    /// Of earlier content. It stands in until `take` is whole.
    earlier: Option<Take>,
    playhead: Moment,
    /// What the sketch of `take` is of.
    sketched: Moment,
    shown: Option<Shown>,
    forecast: Option<Forecast>,
    /// It changes whenever what is shown does.
    revision: u64,
}

impl Rehearsal {
    pub(crate) fn start(content: Arc<Content>, pilot: Pilot) -> Self {
        Self {
            take: Take::start(content, pilot, None),
            earlier: None,
            playhead: Moment::default(),
            sketched: Moment::default(),
            shown: None,
            forecast: None,
            revision: 0,
        }
    }

    /// Plays the same level again, under other content or with another pilot.
    pub(crate) fn restart(&mut self, content: Arc<Content>, pilot: Pilot) {
        let known = self.known();
        let tick = known.axis.tick_of(self.playhead).min(known.last_tick());
        let from = known.keyframe_before(tick.saturating_sub(SKETCH_TICKS)).filter(|_| tick > SKETCH_TICKS);
        let last_tick = tick + SKETCH_TICKS / 2;
        let sketch = from.map(|from| SketchOrder { from: from.clone(), moment: self.playhead, last_tick });
        self.sketched = self.playhead;
        let replaced = std::mem::replace(&mut self.take, Take::start(content, pilot, sketch));
        replaced.stop();
        if self.earlier.as_ref().is_none_or(|earlier| earlier.last_tick() <= replaced.last_tick()) {
            self.earlier = Some(replaced);
        }
        if let Some(shown) = &mut self.shown {
            shown.is_exact = false;
        }
    }

    /// The run that the timeline is laid out by: the present one, unless an earlier one goes further.
    pub fn known(&self) -> &Take {
        self.earlier
            .as_ref()
            .filter(|earlier| earlier.last_tick() > self.take.last_tick())
            .unwrap_or(&self.take)
    }

    /// The run under the present content.
    pub fn take(&self) -> &Take {
        &self.take
    }

    pub fn playhead(&self) -> Moment {
        self.playhead
    }

    pub fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    pub fn shown_mut(&mut self) -> Option<&mut Shown> {
        self.shown.as_mut()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether what is shown has yet to follow the last restart in any way.
    pub fn is_sketching(&self) -> bool {
        let is_early = self.known().axis.tick_of(self.playhead) <= SKETCH_TICKS;
        self.take.is_sketching || is_early && !self.take.has_reached(self.playhead)
    }

    /// Whether what is shown is what a player would meet at the playhead.
    pub fn is_exact(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.is_exact && shown.made_for == self.playhead)
    }

    pub fn seek(&mut self, moment: Moment) {
        self.playhead = moment;
        self.follow_playhead();
    }

    /// Moves the playhead by ticks of play, and says whether it moved.
    pub fn skip(&mut self, ticks: i32) -> bool {
        let known = self.known();
        let from = known.axis.tick_of(self.playhead).min(known.last_tick());
        let to = from.saturating_add_signed(ticks).min(known.last_tick());
        self.seek(known.axis.moment_at(to));
        to != from
    }

    /// Takes in what the run has found since the last call.
    pub(crate) fn update(&mut self) {
        self.take.poll();
        if self.take.ending.is_some() {
            self.earlier = None;
        }
        if let Some(sketch) = self.take.sketch.take()
            && self.sketched == self.playhead
            && !self.is_exact()
        {
            let scene = sketch.thaw(None);
            let view = InterpolatedView::new(&scene.world);
            self.show(Shown { scene, view, is_exact: false, made_for: self.playhead });
        }
        self.follow_playhead();
    }

    /// Looks a little further ahead of the playhead, and returns what is known so far.
    pub fn forecast(&mut self) -> Option<&Forecast> {
        let shown = self.shown.as_ref()?;
        let forecast = self.forecast.get_or_insert_with(|| Forecast::new(&shown.scene));
        forecast.advance(&self.take.pilot);
        Some(forecast)
    }

    fn follow_playhead(&mut self) {
        let is_exact = self.take.has_reached(self.playhead);
        let is_in_place = self.shown.as_ref().is_some_and(|shown| shown.made_for == self.playhead);
        if self.is_exact() || is_in_place && !is_exact {
            return;
        }
        let take = if is_exact { Some(&self.take) } else { self.earlier.as_ref() };
        let Some(take) = take.filter(|take| take.last_tick() > 0) else { return };
        let tick = take.axis.tick_of(self.playhead).clamp(1, take.last_tick());
        let last = self.shown.take();
        if let Some((scene, view)) = play_to(take, tick, last, is_exact) {
            self.show(Shown { scene, view, is_exact, made_for: self.playhead });
        }
    }

    fn show(&mut self, shown: Shown) {
        self.shown = Some(shown);
        self.forecast = None;
        self.revision += 1;
    }
}

/// It goes on from what was `last` shown if that is a little earlier, which keeps debris in flight.
fn play_to(take: &Take, tick: u32, last: Option<Shown>, is_exact: bool) -> Option<(Scene, InterpolatedView)> {
    let is_near = |last: &Shown| (last.scene.tick()..=last.scene.tick() + KEYFRAME_TICKS / 2).contains(&tick);
    let (mut scene, mut view) = match last {
        Some(last) if last.is_exact == is_exact && is_near(&last) => (last.scene, last.view),
        _ => {
            let show_from = tick.saturating_sub(SHOW_TICKS);
            let mut scene =
                take.keyframe_before(show_from)?.thaw(last.as_ref().map(|last| &last.scene.world));
            while scene.tick() < show_from {
                scene.step(&take.pilot).ok()?;
            }
            let view = InterpolatedView::new(&scene.world);
            (scene, view)
        }
    };
    while scene.tick() < tick {
        scene.step(&take.pilot).ok()?;
        view.step(&scene.world);
    }
    Some((scene, view))
}
