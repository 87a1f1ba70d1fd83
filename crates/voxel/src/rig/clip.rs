//! A rig's clips and their events.

use serde::{Deserialize, Serialize};

/// The longest clip, and the latest key or event: a day.
pub const MAX_CLIP_SECONDS: f32 = 86_400.0;

/// A named moment of a clip, such as a footstep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RigEvent {
    /// Seconds from the start of the clip.
    pub time: f32,
    /// In the game, the signal that it sends.
    pub name: String,
}

impl RigEvent {
    pub fn new(time: f32, name: impl Into<String>) -> Self {
        Self { time, name: name.into() }
    }
}

/// A named motion of a rig. Each part has its own keys for it.
///
/// A clip of frames with the same name plays along, and starts again when this does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct RigClip {
    /// What definitions call it.
    pub name: String,
    /// Its length. With 0, it is one pose.
    pub seconds: f32,
    /// Whether it starts again at its end. Otherwise its last pose holds.
    pub looping: bool,
    /// In order of time. Those after its end are never reached.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<RigEvent>,
}

impl RigClip {
    pub fn new(name: impl Into<String>, seconds: f32, looping: bool) -> Self {
        Self { name: name.into(), seconds, looping, events: Vec::new() }
    }

    /// Whether its length and the times of its events are within range.
    pub fn is_valid(&self) -> bool {
        let is_in_range = |time: f32| (0.0..=MAX_CLIP_SECONDS).contains(&time);
        is_in_range(self.seconds) && self.events.iter().all(|event| is_in_range(event.time))
    }

    fn repeats(&self) -> bool {
        self.looping && self.seconds > 0.0
    }

    /// The time within the clip, when it has played for `elapsed` seconds.
    pub fn time_at(&self, elapsed: f32) -> f32 {
        let elapsed = elapsed.max(0.0);
        if self.repeats() { libm::fmodf(elapsed, self.seconds) } else { elapsed.min(self.seconds) }
    }

    /// The events that play meets from `from` seconds up to, but not at, `to`. Each comes at most once.
    pub fn events_between(&self, from: f32, to: f32) -> impl Iterator<Item = &RigEvent> {
        self.events.iter().filter(move |event| {
            event.time <= self.seconds && self.times_met(event, from) < self.times_met(event, to)
        })
    }

    /// How often `event` has come before `elapsed` seconds.
    fn times_met(&self, event: &RigEvent, elapsed: f32) -> f64 {
        let since_first = f64::from(elapsed) - f64::from(event.time);
        if since_first <= 0.0 {
            0.0
        } else if self.repeats() {
            libm::ceil(since_first / f64::from(self.seconds))
        } else {
            1.0
        }
    }
}
