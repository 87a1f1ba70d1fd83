//! Frames that last longer or shorter than their clip's rate says.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::attributes::set;
use super::clip::{Clip, MAX_FRAMES};
use super::document::Scene;
use crate::MAX_CLIP_SECONDS;

pub(super) const DURATIONS: &str = "voxcade_durations";

/// Seconds, by frame. A frame that is not listed lasts as long as its clip's rate says.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FrameDurations(pub BTreeMap<u32, f32>);

impl FrameDurations {
    /// The seconds that a frame may last.
    pub const RANGE: std::ops::RangeInclusive<f32> = 0.001..=MAX_CLIP_SECONDS;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether every frame and duration is within range.
    pub fn is_valid(&self) -> bool {
        self.0.iter().all(|(&frame, seconds)| frame < MAX_FRAMES && Self::RANGE.contains(seconds))
    }

    pub(super) fn parse(text: &str) -> Option<Self> {
        let pair = |pair: &str| {
            let (frame, seconds) = pair.trim().split_once(' ')?;
            Some((frame.parse().ok()?, seconds.parse().ok()?))
        };
        Some(Self(text.split(';').map(pair).collect::<Option<_>>()?)).filter(Self::is_valid)
    }
}

impl Clip {
    fn own_durations<'a>(&self, durations: &'a FrameDurations) -> impl Iterator<Item = (u32, f64)> + use<'a> {
        let within = durations.0.range(self.first..=self.last.max(self.first));
        within.map(|(&frame, &seconds)| (frame, f64::from(seconds)))
    }

    /// How long `count` frames last that have no duration of their own. At a rate of 0, that is for ever.
    fn plain_seconds(&self, count: u32) -> f64 {
        if count == 0 { 0.0 } else { f64::from(count) / f64::from(self.fps) }
    }

    /// Seconds from its start until `frame` shows. With `last + 1`, its length.
    pub fn start_of(&self, frame: u32, durations: &FrameDurations) -> f32 {
        let mut plain = frame.saturating_sub(self.first);
        let mut seconds = 0.0;
        for (_, duration) in self.own_durations(durations).take_while(|&(own, _)| own < frame) {
            plain -= 1;
            seconds += duration;
        }
        (seconds + self.plain_seconds(plain)) as f32
    }

    /// The frame that shows `seconds` after the clip starts.
    pub fn timed_frame_at(&self, seconds: f32, durations: &FrameDurations) -> u32 {
        if self.own_durations(durations).next().is_none() {
            return self.frame_at(seconds);
        }
        let length = self.start_of(self.last.saturating_add(1), durations);
        let mut left = f64::from(if self.looping { libm::fmodf(seconds, length) } else { seconds });
        let mut frame = self.first;
        for (own, duration) in self.own_durations(durations) {
            let until_own = self.plain_seconds(own - frame);
            if left < until_own {
                break;
            }
            if left < until_own + duration {
                return own;
            }
            left -= until_own + duration;
            frame = own + 1;
        }
        frame.saturating_add((left * f64::from(self.fps)) as u32).min(self.last)
    }
}

impl Scene {
    pub fn durations(&self) -> FrameDurations {
        self.root.attributes.get(DURATIONS).and_then(|text| FrameDurations::parse(text)).unwrap_or_default()
    }

    pub fn set_durations(&mut self, durations: &FrameDurations) {
        let pairs: Vec<_> = durations.0.iter().map(|(frame, seconds)| format!("{frame} {seconds}")).collect();
        set(&mut self.root.attributes, DURATIONS, (!pairs.is_empty()).then(|| pairs.join(";")));
    }
}
