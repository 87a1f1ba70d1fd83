//! The flags of `export` that choose a pose, or turn clips into frames.

use clap::{Args, value_parser};
use pipeline::Animation;
use pipeline::export::Playback;
use pipeline::formats::{Format, GLB, PNG};
use voxcade_voxel::MAX_CLIP_SECONDS;

/// As the rule `render` allows.
const RATES: std::ops::RangeInclusive<f32> = 0.01..=1000.0;

#[derive(Args)]
#[command(next_help_heading = "Poses and clips")]
pub struct PlaybackFlags {
    /// A clip to show or to keep; repeat it for several [default: all of them]
    #[arg(long, value_name = "NAME", conflicts_with = "frame")]
    clip: Vec<String>,
    /// Show only this moment of the clip. Any format but a picture gets that pose as new voxels
    #[arg(long, value_name = "SECONDS", value_parser = time, allow_negative_numbers = true, conflicts_with = "frame")]
    time: Option<f32>,
    /// Poses a second of a rig [default: 25 in a .gif or a .webp, else 12]
    #[arg(long, value_name = "N", value_parser = rate, allow_negative_numbers = true)]
    fps: Option<f32>,
    /// Make the .png a sprite sheet of the clips, with a .json beside it
    #[arg(long, conflicts_with = "frame")]
    sheet: bool,
    /// Make it a sheet with N views, evenly spaced round the model from --yaw
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=64), conflicts_with = "frame")]
    directions: Option<u32>,
    /// Make the .gif or .webp go once round the model in this many frames, in four seconds or at --fps
    #[arg(long, value_name = "FRAMES", value_parser = value_parser!(u32).range(1..=i64::from(Animation::MAX_TURNTABLE)))]
    pub turntable: Option<u32>,
    /// Bake the rig to voxel frames, which MagicaVoxel plays
    #[arg(long, conflicts_with = "frame")]
    pub voxel_frames: bool,
}

impl PlaybackFlags {
    pub fn playback(&self) -> Playback {
        Playback { clips: self.clip.clone(), time: self.time, fps: self.fps }
    }

    /// The directions of the sheet, if one is asked for.
    pub fn sheet(&self) -> Option<u32> {
        self.directions.or(self.sheet.then_some(1))
    }

    /// A message for each flag that means nothing for `format`, which is none for what is no model.
    pub fn ignored(&self, format: Option<&Format>) -> Vec<String> {
        let is_picture = format.is_some_and(|format| format.is_picture());
        let is_png = format == Some(&PNG);
        let makes_frames = format.is_some() && self.voxel_frames;
        let is_still = format.is_some() && self.time.is_some();
        let takes_clips = is_picture || format == Some(&GLB) || makes_frames || is_still;
        let is_sampled = makes_frames || is_picture && (!is_png || self.sheet().is_some());
        let flags = [
            (
                "--clip",
                !self.clip.is_empty() && !takes_clips,
                "a picture, a .glb, `--time` or `--voxel-frames`",
            ),
            ("--time", self.time.is_some() && format.is_none(), "a model"),
            ("--fps", self.fps.is_some() && !is_sampled, "a .gif, `--sheet` or `--voxel-frames`"),
            ("--sheet", self.sheet && !is_png, "a .png of a model"),
            ("--directions", self.directions.is_some() && !is_png, "a .png of a model"),
            (
                "--turntable",
                self.turntable.is_some() && !format.is_some_and(Format::is_animation),
                "a .gif or a .webp of a model",
            ),
            ("--voxel-frames", self.voxel_frames && format.is_none(), "a model"),
        ];
        let ignored = flags.into_iter().filter(|&(_, is_ignored, _)| is_ignored);
        ignored.map(|(flag, _, target)| format!("`{flag}` was ignored: it is for {target}")).collect()
    }
}

#[derive(Debug, thiserror::Error)]
enum OutOfRange {
    #[error("write seconds from 0 to {MAX_CLIP_SECONDS}, such as 0.25")]
    Time,
    #[error("write a number from {} to {}, such as 12", RATES.start(), RATES.end())]
    Rate,
}

fn time(text: &str) -> Result<f32, OutOfRange> {
    text.parse().ok().filter(|time| (0.0..=MAX_CLIP_SECONDS).contains(time)).ok_or(OutOfRange::Time)
}

fn rate(text: &str) -> Result<f32, OutOfRange> {
    text.parse().ok().filter(|rate| RATES.contains(rate)).ok_or(OutOfRange::Rate)
}
