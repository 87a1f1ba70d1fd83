//! A model's clips as lists of poses, for whatever holds motion as frames: sheets, GIFs and voxel frames.

use unicode_normalization::UnicodeNormalization;
use voxcade_pack::{Model, ModelClip, ModelPose, RigClip};

use crate::names::list_some;

/// The most poses in all the takes of one export or sprite.
const MAX_POSES: usize = 4096;
/// Frames a second of a model that has no clips.
const UNNAMED_FPS: f32 = 10.0;

/// Why a model cannot be played as asked.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum PlaybackError {
    #[error("the model has no clip named `{name}`; it has {known}")]
    UnknownClip { name: String, known: String },
    #[error(
        "the clips come to more than the limit of {MAX_POSES} frames; choose fewer clips, or fewer frames a second"
    )]
    TooManyPoses,
}

/// Which of a model's motion to show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Playback {
    /// The clips, in order. With none, all of them.
    pub clips: Vec<String>,
    /// Seconds into each clip, to show only that moment of it.
    pub time: Option<f32>,
    /// Poses a second of a rig; by default, what suits the format. Frames keep their own timing.
    pub fps: Option<f32>,
}

/// One clip as poses.
pub struct Take {
    pub name: String,
    pub looping: bool,
    /// At least one.
    pub moments: Vec<Moment>,
}

/// A pose of a take.
#[derive(Clone, Copy)]
pub struct Moment {
    frame: u32,
    /// Within the rig's clip.
    time: f32,
    /// How long it shows.
    pub seconds: f32,
}

/// The clip of all frames, which stands in where a model names none.
pub fn unnamed_clip(model: &Model) -> ModelClip {
    let mut clip = ModelClip::default();
    clip.name = "frames".to_owned();
    clip.last = model.frames - 1;
    clip.fps = UNNAMED_FPS;
    clip.looping = true;
    clip
}

/// The clip's frames a second, within what a file can state.
pub fn playable_fps(clip: &ModelClip) -> f32 {
    clip.fps.clamp(0.01, 1000.0)
}

impl Playback {
    /// Poses a second in sheets and voxel frames.
    pub const FPS: f32 = 12.0;

    /// The model's own names for the chosen clips.
    pub(crate) fn names<'a>(&self, model: &'a Model) -> Result<Vec<&'a str>, PlaybackError> {
        let known = model.clip_names();
        if self.clips.is_empty() {
            return Ok(known);
        }
        let mut names = Vec::new();
        for wanted in &self.clips {
            let Some(&name) = known.iter().find(|name| name.chars().eq(wanted.nfc())) else {
                let known = if known.is_empty() { "none".to_owned() } else { list_some(known.iter()) };
                return Err(PlaybackError::UnknownClip { name: wanted.clone(), known });
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// The pose for a still: a moment of the first clip, or `frame` where neither a clip nor a time is chosen.
    pub fn still(&self, model: &Model, frame: u32) -> Result<ModelPose, PlaybackError> {
        if self.clips.is_empty() && self.time.is_none() {
            return Ok(ModelPose::at_frame(frame));
        }
        let name = self.names(model)?.first().copied().unwrap_or_default();
        Ok(model.pose(name, self.time.unwrap_or(0.0)))
    }

    /// At least one. `usual_fps` holds where none is chosen.
    pub(crate) fn takes(&self, model: &Model, usual_fps: f32) -> Result<Vec<Take>, PlaybackError> {
        let fps = self.fps.unwrap_or(usual_fps);
        let unnamed = unnamed_clip(model);
        let mut names = self.names(model)?;
        if names.is_empty() {
            names.push(&unnamed.name);
        }
        let mut takes = Vec::new();
        let mut room = MAX_POSES;
        for name in names {
            let rig_clip = model.rig_clip(name);
            let frame_clip = model.clips.iter().find(|clip| clip.name == name).unwrap_or(&unnamed);
            let moments: Vec<_> = match (self.time, rig_clip) {
                (Some(time), _) => vec![Moment::at(model, name, time, 1.0 / fps)],
                (None, Some(clip)) => rig_moments(model, clip, fps).take(room + 1).collect(),
                (None, None) => frame_moments(model, frame_clip).take(room + 1).collect(),
            };
            room = room.checked_sub(moments.len()).ok_or(PlaybackError::TooManyPoses)?;
            let looping = rig_clip.map_or(frame_clip.looping, |clip| clip.looping);
            takes.push(Take { name: name.to_owned(), looping, moments });
        }
        Ok(takes)
    }
}

impl Moment {
    fn at(model: &Model, clip: &str, elapsed: f32, seconds: f32) -> Self {
        let time = model.rig_clip(clip).map_or(0.0, |clip| clip.time_at(elapsed));
        Self { frame: model.frame_at(clip, elapsed), time, seconds }
    }
}

/// Evenly spaced, so that a loop closes without a hitch. A clip that plays once also gets its last pose.
fn rig_moments(model: &Model, clip: &RigClip, fps: f32) -> impl Iterator<Item = Moment> {
    // So that rounding never leaves a pose just short of the step or the frame that starts there.
    const LATE: f32 = 1.0 + 4.0 * f32::EPSILON;
    let has_length = clip.seconds > 0.0;
    let steps = (clip.seconds * fps).round().max(1.0);
    let step = if has_length { clip.seconds / steps } else { 1.0 / fps };
    let count = steps as u32 + u32::from(has_length && !clip.looping);
    (0..count).map(move |index| Moment::at(model, &clip.name, index as f32 * step * LATE, step))
}

fn frame_moments(model: &Model, clip: &ModelClip) -> impl Iterator<Item = Moment> {
    (clip.first..=clip.last).map(|frame| {
        let seconds = model.durations.0.get(&frame).copied().unwrap_or(1.0 / playable_fps(clip));
        Moment { frame, time: 0.0, seconds }
    })
}

impl Take {
    pub fn poses(&self, model: &Model) -> impl Iterator<Item = ModelPose> {
        self.moments.iter().map(|moment| self.pose(model, moment))
    }

    pub fn pose(&self, model: &Model, moment: &Moment) -> ModelPose {
        model.pose_at(moment.frame, &self.name, moment.time)
    }

    /// How long each pose shows. They are rounded so that their sum is right.
    pub fn milliseconds(&self) -> impl Iterator<Item = u32> {
        let mut owed = 0.0;
        self.moments.iter().map(move |moment| {
            owed += f64::from(moment.seconds) * 1000.0;
            let given = owed.round().max(1.0);
            owed -= given;
            given as u32
        })
    }
}
