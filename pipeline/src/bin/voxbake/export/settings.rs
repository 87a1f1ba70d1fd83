//! The options of `export`, checked against what they are applied to.

use std::path::Path;

use pipeline::export::Settings;
use pipeline::formats::Format;
use pipeline::{Diagnostic, View};

use super::destination::FileType;
use crate::arguments::Export;
use crate::reply::count;

impl Export {
    pub(super) fn settings(&self, format: &'static Format) -> Settings {
        let view = View {
            yaw: self.yaw.into(),
            pitch: self.pitch.into(),
            frame: self.frame.unwrap_or(0),
            ..View::thumbnail(self.size)
        };
        Settings { format, mesh: self.mesh, occlusion: self.occlusion, view, shaping: self.shaping.shaping() }
    }

    /// A warning for each flag that means nothing for `format`, which is none for what is no model.
    pub(super) fn ignored_shaping(&self, format: Option<&Format>) -> impl Iterator<Item = Diagnostic> {
        self.shaping.ignored(format).into_iter().map(|message| Diagnostic::warning(&self.input, message))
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
        let is_ignored = self.frame.is_some_and(|frame| frame > 0) && !file_type.is_picture();
        is_ignored.then(|| {
            Diagnostic::warning(&self.input, "`--frame` was ignored: it chooses the frame of a .png")
        })
    }
}
