//! Tags, as clips.

use unicode_normalization::UnicodeNormalization;
use voxcade_pack::SpriteClip;

use super::document::{Document, Tag};
use crate::formats::error::AsepriteFault;

/// The most frames that tags may play, in the file's own sprite and those of its slices together.
const MAX_STEPS: u64 = 1 << 22;
/// What repeats are cut to when they would pass that.
const FEW_REPEATS: u16 = 64;

pub fn clips(document: &Document, warnings: &mut Vec<String>) -> Result<Vec<SpriteClip>, AsepriteFault> {
    let frame_count = document.frames.len() as u32;
    let playbacks =
        |most_repeats| document.tags.iter().map(move |tag| Playback::of(tag, frame_count, most_repeats));
    let is_within_limit = |most_repeats| {
        let steps: u64 = playbacks(most_repeats).map(|playback| playback.steps).sum();
        steps.saturating_mul(document.slices.len() as u64 + 1) <= MAX_STEPS
    };
    let mut most_repeats = u16::MAX;
    if !is_within_limit(most_repeats) {
        let fault = AsepriteFault::TooManySteps { limit: MAX_STEPS };
        most_repeats = FEW_REPEATS;
        if !is_within_limit(most_repeats) {
            return Err(fault);
        }
        warnings.push(format!("{fault}, so none repeats more than {FEW_REPEATS} times"));
    }
    Ok(playbacks(most_repeats).map(|playback| playback.clip()).collect())
}

struct Playback<'a> {
    tag: &'a Tag,
    first: u32,
    last: u32,
    /// The steps until it is back at its start.
    period: u32,
    steps: u64,
}

impl<'a> Playback<'a> {
    fn of(tag: &'a Tag, frame_count: u32, most_repeats: u16) -> Self {
        let last = u32::from(tag.last).min(frame_count - 1);
        let first = u32::from(tag.first).min(last);
        let length = last - first + 1;
        // A ping-pong shows the frame where it turns only once.
        let turns = tag.is_ping_pong && length > 1;
        let period = if turns { 2 * (length - 1) } else { length };
        let steps = match u64::from(tag.repeat.min(most_repeats)) {
            0 => period.into(),
            passes if turns => passes * u64::from(length - 1) + 1,
            passes => passes * u64::from(length),
        };
        Self { tag, first, last, period, steps }
    }

    fn frame_at(&self, step: u64) -> u32 {
        let phase = (step % u64::from(self.period)) as u32;
        let distance = if phase <= self.last - self.first { phase } else { self.period - phase };
        if self.tag.starts_at_the_end { self.last - distance } else { self.first + distance }
    }

    fn clip(&self) -> SpriteClip {
        let mut clip = SpriteClip::default();
        clip.name = self.tag.name.nfc().collect();
        clip.looping = self.tag.repeat == 0;
        clip.frames = (0..self.steps).map(|step| self.frame_at(step)).collect();
        clip
    }
}
