//! When the frames of a clip show.

use glam::Vec4;
use voxcade_pack::{Model, ModelClip, RigClip};

use super::curve::{Curve, Interpolation, KeyBudget};
use crate::formats::baked::ExportError;
use crate::takes::playable_fps;

pub struct Schedule<'a> {
    /// With none, frame 0 holds.
    frames: Option<&'a ModelClip>,
    rig: Option<&'a RigClip>,
    /// Each frame that has a duration of its own, and by how much such frames have delayed the next.
    delays: Vec<(u32, f64)>,
}

impl<'a> Schedule<'a> {
    pub fn new(model: &Model, frames: Option<&'a ModelClip>, rig: Option<&'a RigClip>) -> Self {
        let mut delays = Vec::new();
        if let Some(clip) = frames {
            let mut delay = 0.0;
            for (&frame, &seconds) in model.durations.0.range(clip.first..=clip.last) {
                delay += f64::from(seconds) - 1.0 / f64::from(playable_fps(clip));
                delays.push((frame, delay));
            }
        }
        Self { frames, rig, delays }
    }

    fn start_of(&self, clip: &ModelClip, frame: u32) -> f64 {
        let before = &self.delays[..self.delays.partition_point(|&(own, _)| own < frame)];
        f64::from(frame.saturating_sub(clip.first)) / f64::from(playable_fps(clip))
            + before.last().map_or(0.0, |last| last.1)
    }

    /// The length of the whole clip.
    pub fn seconds(&self) -> f32 {
        match (self.rig, self.frames) {
            (Some(rig), _) => rig.seconds,
            (None, Some(clip)) => self.start_of(clip, clip.last + 1) as f32,
            (None, None) => 0.0,
        }
    }

    pub fn is_looping(&self) -> bool {
        self.rig.map_or(self.frames.is_some_and(|clip| clip.looping), |rig| rig.looping)
    }

    /// The steps of a value that has these keys, each with its first frame.
    pub fn curve(&self, keys: &[(u32, Vec4)], budget: &mut KeyBudget) -> Result<Curve, ExportError> {
        let seconds = self.seconds();
        let Some(clip) = self.frames else { return Curve::constant(keys[0].1, seconds, budget) };
        let started = |frame: u32| keys.partition_point(|&(own, _)| own <= frame);
        let at_first = (clip.first, keys[started(clip.first).saturating_sub(1)].1);
        let changes = keys.get(started(clip.first)..started(clip.last)).unwrap_or_default();
        // Frames go round again while a longer clip of the rig plays.
        let repeats = self.rig.is_some() && clip.looping && !changes.is_empty();
        let round = self.start_of(clip, clip.last + 1);
        let rounds = if repeats { (f64::from(seconds) / round) as usize + 1 } else { 1 };
        budget.spend(rounds * (changes.len() + 1) + 1)?;
        let mut curve = Curve::new(Interpolation::Step);
        for index in 0..rounds {
            for &(frame, value) in std::iter::once(&at_first).chain(changes) {
                let time = (index as f64 * round + self.start_of(clip, frame)) as f32;
                if time <= seconds {
                    curve.step_to(time, value);
                }
            }
        }
        // One more key at the end gives the last frame its time.
        curve.step_to(seconds, curve.values.last().copied().unwrap_or(at_first.1));
        Ok(curve)
    }
}
