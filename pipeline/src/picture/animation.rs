//! The pictures of a GIF or a WebP: a model's clips, or a turntable.

use glam::IVec3;
use image::RgbaImage;
use voxcade_pack::{Model, ModelPose, Pack};

use super::{Camera, Film, RenderError, View};
use crate::takes::{Playback, Take};

/// Poses a second. A GIF counts in hundredths of a second, which this divides evenly.
const FPS: f32 = 25.0;
/// Of one turn, unless a rate is chosen.
const TURN_SECONDS: f32 = 4.0;
/// Browsers show no more frames a second as they are meant.
const MAX_TURN_FPS: f32 = 50.0;

/// Pictures that are played one after another.
pub struct Animation {
    /// At least one, all of one size. Each has the milliseconds that it shows for.
    pub pictures: Vec<(RgbaImage, u32)>,
    /// Whether it starts again.
    pub looping: bool,
}

impl Animation {
    /// The most frames of a turntable.
    pub const MAX_TURNTABLE: u32 = 720;

    /// The milliseconds of each of a turntable's `frames`, in whole hundredths of a second.
    pub fn turntable_delay(frames: u32, fps: Option<f32>) -> u32 {
        let fps = fps.unwrap_or(frames as f32 / TURN_SECONDS).min(MAX_TURN_FPS);
        (100.0 / fps).round() as u32 * 10
    }

    /// The chosen clips, one after another. It loops, unless it is one clip that does not.
    pub(crate) fn of_clips(
        pack: &Pack,
        model: &Model,
        playback: &Playback,
        view: &View,
    ) -> Result<Self, RenderError> {
        let takes = playback.takes(model, FPS)?;
        let film = Film::shoot(pack, model, &takes, view, 1)?;
        let pictures = film.strips.into_iter().flat_map(|strip| strip.pictures).collect();
        Ok(Self { pictures, looping: takes.len() > 1 || takes[0].looping })
    }

    /// Once round the model's middle. Clips that are named play a whole number of times meanwhile.
    pub(crate) fn turntable(
        pack: &Pack,
        model: &Model,
        playback: &Playback,
        view: &View,
        frames: u32,
    ) -> Result<Self, RenderError> {
        Film::check_size(frames as usize, view)?;
        let delay = Self::turntable_delay(frames, playback.fps);
        let poses = if playback.clips.is_empty() {
            vec![playback.still(model, view.frame)?; frames as usize]
        } else {
            let takes = playback.takes(model, 1000.0 / delay as f32)?;
            spread_over(&takes, model, frames, delay as f32 / 1000.0)
        };
        let mut centred = model.clone();
        let [low, high] = model.bounds.map(|corner| IVec3::from(corner).as_vec3());
        centred.origin = low.midpoint(high).into();
        let views: Vec<_> = (0..frames).map(|index| view.direction(index, frames)).collect();
        let shots = poses.iter().cloned().zip(views.chunks(1));
        let (window, triangles) = Film::survey(pack, &centred, view, shots)?;
        let shot = |index: usize| (poses[index].clone(), Camera { view: views[index], window });
        let pictures = Film::draw_all(pack, &centred, triangles, view, poses.len(), shot)?;
        Ok(Self { pictures: pictures.into_iter().map(|picture| (picture, delay)).collect(), looping: true })
    }
}

/// A pose for each of `frames` that last `seconds` each.
fn spread_over(takes: &[Take], model: &Model, frames: u32, seconds: f32) -> Vec<ModelPose> {
    let mut length = 0.0;
    let mut starts = Vec::new();
    for take in takes {
        for moment in &take.moments {
            starts.push((length, take, moment));
            length += moment.seconds;
        }
    }
    let loops = (frames as f32 * seconds / length).round().max(1.0);
    let pose = |frame: u32| {
        let time = ((frame as f32 + 0.25) / frames as f32 * loops).fract() * length;
        let (_, take, moment) = starts[starts.partition_point(|&(start, ..)| start <= time).max(1) - 1];
        take.pose(model, moment)
    };
    (0..frames).map(pose).collect()
}
