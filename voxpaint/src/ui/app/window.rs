//! Opening the window.

use std::error::Error;
use std::path::PathBuf;

use eframe::egui::{self, Ui};
use eframe::egui_wgpu::WgpuSetup;
use winit::error::EventLoopError;
use winit::event_loop::EventLoopBuilder;
use winit::window::Window;

use super::App;
use crate::Progress;
use crate::files::Origin;
use crate::ui::opening::{Opened, Opening};
use crate::ui::picture::Picture;

const WINDOW_SIZE: [f32; 2] = [1280.0, 780.0];
const TITLE_BAR_HEIGHT: f32 = 36.0;
const NO_DISPLAY: &str =
    "there is no display to open a window on; `voxpaint --script FILE.luau -o OUT.vox` works without one";
const DISPLAY_GONE: &str = "the display has gone; the next start offers any unsaved work back";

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
        .with_icon(eframe::icon_data::from_png_bytes(include_bytes!("../../../icon/icon.png"))?)
        .with_inner_size(WINDOW_SIZE)
        .with_min_inner_size([860.0, 560.0]);
    let create = |creation: &eframe::CreationContext| {
        if let Some(window) = creation.winit_window() {
            fill_a_small_screen(window);
        }
        let mut app = App::new(&creation.egui_ctx, &voxcade_files::data_dir());
        app.picture = creation.wgpu_render_state.clone().map(Picture::new);
        app.files().open(opening);
        Ok(Box::new(app) as Box<dyn eframe::App>)
    };
    let event_loop_builder = Some(Box::new(leave_quitting_to_us) as eframe::EventLoopBuilderHook);
    let mut options = eframe::NativeOptions { viewport, event_loop_builder, ..Default::default() };
    if let WgpuSetup::CreateNew(setup) = &mut options.wgpu_options.wgpu_setup {
        setup.instance_descriptor.backends = voxcade_render::backends();
    }
    match eframe::run_native("voxpaint", options, Box::new(create)) {
        Ok(()) => Ok(()),
        Err(eframe::Error::Wgpu(_)) => Err(voxcade_render::GpuError::NoAdapter.into()),
        Err(eframe::Error::WinitEventLoop(EventLoopError::ExitFailure(_))) => Err(DISPLAY_GONE.into()),
        Err(_) => Err(NO_DISPLAY.into()),
    }
}

/// The title bar could otherwise be above the screen's edge.
fn fill_a_small_screen(window: &Window) {
    let Some(monitor) = window.current_monitor().or_else(|| window.available_monitors().next()) else {
        return;
    };
    let room = monitor.size().to_logical::<f32>(monitor.scale_factor());
    if room.height < WINDOW_SIZE[1] + TITLE_BAR_HEIGHT {
        window.set_maximized(true);
    }
}

/// On macOS, the Quit of winit's menu takes Cmd+Q and ends the program with no way to ask about unsaved work.
fn leave_quitting_to_us(_builder: &mut EventLoopBuilder<eframe::UserEvent>) {
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(_builder, false);
}

/// Outside a text field, keys are shortcuts and do not compose characters.
fn follow_typing(window: &Window, is_typing: bool) {
    // AZERTY's ^ is a shortcut, and would otherwise put its accent on the next one.
    if !is_typing {
        window.reset_dead_keys();
    }
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::{OptionAsAlt, WindowExtMacOS};
        window.set_option_as_alt(if is_typing { OptionAsAlt::None } else { OptionAsAlt::OnlyLeft });
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.show(ui);
        if let Some(window) = frame.winit_window() {
            follow_typing(window, ui.ctx().text_edit_focused());
        }
    }
}
