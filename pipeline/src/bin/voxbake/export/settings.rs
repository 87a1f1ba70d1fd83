//! The options of `export`, checked against what they are applied to.

use std::path::Path;

use pipeline::export::Settings;
use pipeline::formats::{Format, PNG};
use pipeline::{Diagnostic, Tracing, View};

use super::destination::FileType;
use super::tracing::CameraKind;
use crate::arguments::Export;
use crate::reply::count;

const PICTURE_SIZE: u32 = 512;
const SHEET_FRAME_SIZE: u32 = 128;

impl Export {
    /// `is_turned` if a rule has said which side of the model is its face.
    pub(super) fn settings(&self, format: &'static Format, is_turned: bool) -> Settings {
        let sheet = self.playback.sheet().filter(|_| format == &PNG);
        let size = self.size.unwrap_or(if sheet.is_some() { SHEET_FRAME_SIZE } else { PICTURE_SIZE });
        let has_face = is_turned || self.shaping.shaping().front.is_some();
        let mut usual = if has_face { View::of_face(size) } else { View::thumbnail(size) };
        if self.tracing.camera == Some(CameraKind::Isometric) {
            usual.yaw = usual.yaw - usual.yaw % 90.0 + 45.0;
            usual.pitch = Tracing::ISOMETRIC_PITCH;
        }
        let view = View {
            size,
            yaw: self.yaw.map_or(usual.yaw, f32::from),
            pitch: self.pitch.map_or(usual.pitch, f32::from),
            frame: self.frame.unwrap_or(0),
            smooth: !self.no_smooth,
            background: self.background,
            zoom: self.zoom,
            tracing: self.tracing.tracing(),
        };
        Settings {
            format,
            mesh: self.mesh,
            occlusion: self.occlusion,
            view,
            shaping: self.shaping.shaping(),
            playback: self.playback.playback(),
            sheet,
            turntable: self.playback.turntable,
            voxel_frames: self.playback.voxel_frames,
        }
    }

    /// A warning for each flag that means nothing for `format`, which is none for what is no model.
    pub(super) fn ignored_flags(&self, format: Option<&Format>) -> impl Iterator<Item = Diagnostic> {
        let messages = [
            self.shaping.ignored(format),
            self.playback.ignored(format),
            self.tracing.ignored(format.is_some_and(Format::is_picture)),
        ]
        .concat();
        messages.into_iter().map(|message| Diagnostic::warning(&self.input, message))
    }

    /// Refuses a `--frame` that is not one of the `frames` of `name`, which comes from `input`.
    pub(super) fn check_frame(&self, input: &Path, name: &str, frames: usize) -> Result<(), Diagnostic> {
        match self.frame {
            Some(frame) if frame as usize >= frames => {
                let message = format!("there is no frame {frame}: `{name}` has {}", count(frames, "frame"));
                Err(Diagnostic::error(input, message).with_help("frames count from 0".to_owned()))
            }
            _ => Ok(()),
        }
    }

    /// A warning if `--frame` asks for what a file of this type cannot give.
    pub(super) fn ignored_frame(&self, file_type: FileType) -> Option<Diagnostic> {
        let turns = matches!(file_type, FileType::Model(format) if format.is_animation())
            && self.playback.turntable.is_some();
        let is_ignored = self.frame.is_some_and(|frame| frame > 0) && !file_type.is_picture() && !turns;
        is_ignored.then(|| {
            Diagnostic::warning(&self.input, "`--frame` was ignored: it chooses the frame of a .png")
        })
    }
}

/// Says what the file `out` leaves out of a model. Whoever asks for one pose wants no more.
pub(super) fn loss_note(settings: &Settings, losses: &[&str], out: &Path) -> Option<Diagnostic> {
    let is_worth_saying = !losses.is_empty() && settings.playback.time.is_none();
    is_worth_saying.then(|| Diagnostic::note(out, format!("this format loses {}", losses.join("; "))))
}
