//! Saving a render. It is a task, with a progress bar and a way to cancel.

use std::path::Path;

use voxcade_files::printable;

use crate::rendering::{self, Figure};
use crate::ui::command::FileUse;
use crate::ui::file_commands::FileCommands;
use crate::ui::render_options::size_like;
use crate::ui::style::name_of;

/// A frame shows too briefly for more to be seen.
const TURNTABLE_SAMPLES: u32 = 48;

impl FileCommands<'_> {
    pub fn render_to(&mut self, file_use: FileUse, path: &Path) {
        let figure = Figure::of(&self.workspace.editor);
        let options = self.view.render;
        let mut setup =
            options.setup(&self.view.orbit, size_like(self.view.rect.size(), options.picture_size));
        let wrote = format!("Wrote {}", printable(&path.to_string_lossy()));
        let label = format!("Rendering {}", name_of(path));
        let path = path.to_owned();
        self.start(
            label,
            move |progress| {
                if file_use == FileUse::RenderPicture {
                    return rendering::picture(&figure, &setup, &path, progress);
                }
                setup.size = [options.turntable_size; 2];
                if setup.tracing.denoise {
                    setup.tracing.samples = setup.tracing.samples.min(TURNTABLE_SAMPLES);
                }
                rendering::turntable(&figure, &setup, options.turntable_frames, &path, progress)
            },
            move |files, staged| match staged.commit() {
                Ok(()) => files.workspace.tell(wrote),
                Err(problem) => files.complain(problem),
            },
        );
    }
}
