//! Opening the window.

use std::error::Error;
use std::path::PathBuf;

use eframe::egui::{self, Ui};

use super::App;
use crate::Progress;
use crate::files::Origin;
use crate::ui::opening::{Opened, Opening};
use crate::ui::picture::Picture;

const NO_DISPLAY: &str =
    "there is no display to open a window on; `voxpaint --script FILE.luau -o OUT.vox` works without one";

/// Opens the painter, and returns when it is closed.
pub fn open_window(file: Option<PathBuf>) -> Result<(), Box<dyn Error>> {
    let opening = match file {
        Some(path) if path.exists() => Opening::read(&path, &Progress::default())?,
        file => {
            let origin = file.map(|path| Origin { path, hash: None });
            Opening::Model(Box::new(Opened { origin, ..Opened::default() }))
        }
    };
    let viewport = egui::ViewportBuilder::default()
        .with_title("voxpaint")
        .with_app_id("voxpaint")
        .with_inner_size([1280.0, 780.0])
        .with_min_inner_size([860.0, 560.0]);
    let create = |creation: &eframe::CreationContext| {
        let mut app = App::new(&creation.egui_ctx, &voxcade_files::data_dir());
        app.picture = creation.wgpu_render_state.clone().map(Picture::new);
        app.files().open(opening);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    match eframe::run_native(
        "voxpaint",
        eframe::NativeOptions { viewport, ..Default::default() },
        Box::new(create),
    ) {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(_)) => Err(voxcade_render::GpuError::NoAdapter.into()),
        Err(_) => Err(NO_DISPLAY.into()),
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
