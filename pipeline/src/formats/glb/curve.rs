//! A channel of a rig's keys, as a curve that glTF can hold.
//!
//! Every ease is a cubic, so moves and scales are exact. glTF turns only along the shortest arc between two
//! keys, so a turn is cut into pieces that are short enough for that arc to follow it.
//!
//! Blender ignores the tangents of a cubic spline and draws its own smooth curve through the values, which
//! swings far out at a corner. So a spline has as many keys as straight lines would need, and more towards
//! each of the rig's own.

use glam::{Vec3, Vec4};
use voxcade_pack::{Channel, Ease, Keyframe, Track};

use crate::formats::baked::ExportError;

/// The most keys in all the animations of a file.
const MAX_KEYS: usize = 1 << 24;
/// Seconds that a step takes among keys that are not all steps, since a glTF curve has one interpolation.
const JUMP_SECONDS: f32 = 0.001;
/// Away from a corner of a spline, each key is this many times as far from it as the one before.
const CROWDING: f32 = 2.5;
/// Degrees. Some readers blend the numbers of two rotations, which is uneven over a wider angle.
const WIDEST_ARC: f32 = 30.0;

/// How far a straight line between two keys may be from the curve: voxels, degrees, and times the size.
fn tolerance(channel: Channel) -> f32 {
    match channel {
        Channel::Position => 0.01,
        Channel::Rotation => 0.05,
        Channel::Scale => 0.001,
    }
}

#[derive(Default)]
pub struct KeyBudget(usize);

impl KeyBudget {
    pub fn spend(&mut self, keys: usize) -> Result<(), ExportError> {
        self.0 = self.0.saturating_add(keys);
        if self.0 > MAX_KEYS { Err(ExportError::TooManyKeys { limit: MAX_KEYS }) } else { Ok(()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}

impl Interpolation {
    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "STEP",
            Self::Linear => "LINEAR",
            Self::Cubic => "CUBICSPLINE",
        }
    }
}

pub struct Curve {
    pub interpolation: Interpolation,
    /// Each is later than the one before.
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
    /// Of a cubic spline, how fast each value changes just before and just after its time.
    pub tangents: Vec<[Vec4; 2]>,
}

impl Curve {
    pub fn new(interpolation: Interpolation) -> Self {
        Self { interpolation, times: Vec::new(), values: Vec::new(), tangents: Vec::new() }
    }

    pub fn constant(value: Vec4, seconds: f32, budget: &mut KeyBudget) -> Result<Self, ExportError> {
        budget.spend(2)?;
        let mut curve = Self::new(Interpolation::Step);
        curve.step_to(0.0, value);
        curve.step_to(seconds, value);
        Ok(curve)
    }

    /// Adds a key, in place of the last if that is no earlier.
    pub fn step_to(&mut self, time: f32, value: Vec4) {
        match (self.times.last(), self.values.last_mut()) {
            (Some(&last), Some(held)) if last >= time => *held = value,
            _ => {
                self.times.push(time);
                self.values.push(value);
            }
        }
    }

    /// From 0 to `seconds`. A rotation's values are quaternions.
    pub fn of_keys(
        track: &Track,
        channel: Channel,
        seconds: f32,
        budget: &mut KeyBudget,
    ) -> Result<Self, ExportError> {
        let keys = track.keys(channel);
        let spans = keys.windows(2).map(|pair| Span { from: pair[0], to: pair[1] });
        let spans: Vec<_> = spans.take_while(|span| span.from.time < seconds).collect();
        let mut curve = Self::new(interpolation_of(&spans, channel));
        budget.spend(2)?;
        curve.times = vec![0.0, seconds];
        for span in &spans {
            let pieces = span.pieces(channel);
            budget.spend(pieces.saturating_add(2))?;
            let length = span.to.time - span.from.time;
            curve
                .times
                .extend((0..pieces).map(|piece| span.from.time + length * piece as f32 / pieces as f32));
            curve.times.push(span.to.time);
            if span.jumps() && curve.interpolation != Interpolation::Step {
                curve
                    .times
                    .push((span.to.time - JUMP_SECONDS).min(span.to.time.next_down()).max(span.from.time));
            }
        }
        curve.times.retain(|&time| time <= seconds);
        curve.times.sort_by(f32::total_cmp);
        curve.times.dedup();
        if curve.interpolation == Interpolation::Cubic {
            curve.times = crowded(&curve.times, keys, budget)?;
        }
        let value_at = |&time: &f32| match channel {
            Channel::Rotation => Vec4::from(track.sample(time).rotation),
            _ => Vec3::from(track.value(channel, time)).extend(0.0),
        };
        curve.values = curve.times.iter().map(value_at).collect();
        if curve.interpolation == Interpolation::Cubic {
            curve.tangents = curve.times.iter().map(|&time| tangents_at(&spans, time)).collect();
        }
        Ok(curve)
    }
}

fn interpolation_of(spans: &[Span], channel: Channel) -> Interpolation {
    let eases = || spans.iter().filter(|span| span.change() != Vec3::ZERO).map(|span| span.from.ease);
    if eases().all(|ease| ease == Ease::Step) {
        Interpolation::Step
    } else if channel == Channel::Rotation
        || spans.iter().any(Span::jumps)
        || eases().all(|ease| ease == Ease::Linear)
    {
        Interpolation::Linear
    } else {
        Interpolation::Cubic
    }
}

/// `times`, with more on each side of every key and before the end.
fn crowded(times: &[f32], keys: &[Keyframe], budget: &mut KeyBudget) -> Result<Vec<f32>, ExportError> {
    let is_corner = |time: f32| {
        times.last() == Some(&time) || keys.binary_search_by(|key| key.time.total_cmp(&time)).is_ok()
    };
    let mut crowded = times.to_vec();
    for pair in times.windows(2) {
        let before = crowded.len();
        let gaps = std::iter::successors(Some(JUMP_SECONDS), |gap| Some(gap * CROWDING));
        for gap in gaps.take_while(|&gap| 2.0 * gap < pair[1] - pair[0]) {
            if is_corner(pair[0]) {
                crowded.push(pair[0] + gap);
            }
            if is_corner(pair[1]) {
                crowded.push(pair[1] - gap);
            }
        }
        budget.spend(crowded.len() - before)?;
    }
    crowded.sort_by(f32::total_cmp);
    crowded.dedup();
    Ok(crowded)
}

fn tangents_at(spans: &[Span], time: f32) -> [Vec4; 2] {
    let before =
        spans.get(spans.partition_point(|span| span.to.time < time)).filter(|span| span.from.time < time);
    let after =
        spans.get(spans.partition_point(|span| span.to.time <= time)).filter(|span| span.from.time <= time);
    [before, after].map(|span| span.map_or(Vec4::ZERO, |span| span.speed_at(time).extend(0.0)))
}

/// The way from one key to the next.
struct Span {
    from: Keyframe,
    to: Keyframe,
}

impl Span {
    fn change(&self) -> Vec3 {
        Vec3::from(self.to.value) - Vec3::from(self.from.value)
    }

    fn jumps(&self) -> bool {
        self.from.ease == Ease::Step && self.change() != Vec3::ZERO
    }

    /// The derivative of [`Ease::progress`].
    fn slope(&self, share: f32) -> f32 {
        match self.from.ease {
            Ease::Step => 0.0,
            Ease::In => 2.0 * share,
            Ease::Out => 2.0 * (1.0 - share),
            Ease::InOut => 6.0 * share * (1.0 - share),
            _ => 1.0,
        }
    }

    fn speed_at(&self, time: f32) -> Vec3 {
        let length = self.to.time - self.from.time;
        // Keys that are next to no time apart would give a speed that no file can hold.
        self.change() * self.slope((time - self.from.time) / length) / length.max(1e-20)
    }

    /// How many straight pieces keep within the tolerance. One is off by at most an eighth of the curve's
    /// acceleration times the square of its length.
    fn pieces(&self, channel: Channel) -> usize {
        let [start, middle, end] = [0.0, 0.5, 1.0].map(|share| self.slope(share));
        let steepest = start.max(middle).max(end);
        // The slope is a parabola, which changes fastest at one of its ends.
        let bend = (4.0 * middle - 3.0 * start - end).abs().max((4.0 * middle - start - 3.0 * end).abs());
        let change = self.change().abs();
        let count = |acceleration: f32| (acceleration / (8.0 * tolerance(channel))).sqrt();
        let pieces = if channel == Channel::Rotation {
            // Turning about two axes at once also swings the axis of the whole turn.
            let swing = (change.x * change.y + change.y * change.z + change.z * change.x).to_radians();
            let degrees = change.element_sum();
            count(bend * degrees + steepest * steepest * swing).max(steepest * degrees / WIDEST_ARC)
        } else {
            count(bend * change.length())
        };
        (pieces.ceil() as usize).max(1)
    }
}
