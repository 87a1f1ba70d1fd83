//! Showing the game in a window, and keeping the window as the settings want it.

use glam::Vec2;
use voxcade_render::WindowSurface;
use winit::window::Window;

use super::measure::measure;
use super::overlay::Overlay;
use crate::app::App;
use crate::stage::{Governor, Stage, Tier};
use crate::store::Detail;

pub struct Output {
    stage: Stage,
    pub screen: WindowSurface,
    governor: Governor,
    /// The last picture's pixels to one of the window's events.
    pub zoom: Vec2,
    // What the window was last told.
    title: String,
    has_cursor: bool,
}

fn tier(governor: &Governor, app: &App) -> Tier {
    match app.settings.value.quality {
        Detail::Auto => governor.tier(),
        Detail::Low => Tier::LOW,
        Detail::Medium => Tier::MEDIUM,
        Detail::High => Tier::HIGH,
    }
}

impl Output {
    pub fn new(screen: WindowSurface, app: &App) -> Self {
        let governor = Governor::new(screen.gpu.is_software());
        let stage = Stage::new(&screen.gpu, screen.format(), tier(&governor, app));
        Self { stage, screen, governor, zoom: Vec2::ONE, title: String::new(), has_cursor: true }
    }

    /// Takes the seconds since the last picture.
    pub fn adapt(&mut self, app: &App, seconds: f32) {
        // A paused game is drawn slowly on purpose.
        if app.settings.value.quality == Detail::Auto && !app.is_paused() {
            self.governor.observe(seconds);
        }
    }

    pub fn show(&mut self, app: &mut App, window: &Window, overlay: Option<&mut Box<dyn Overlay>>) {
        self.stage.set_tier(tier(&self.governor, app));
        let has_cursor = app.needs_cursor() || overlay.as_ref().is_some_and(|overlay| overlay.is_open());
        if has_cursor != self.has_cursor {
            self.has_cursor = has_cursor;
            window.set_cursor_visible(has_cursor);
        }
        #[cfg(target_family = "wasm")]
        let hotspots = self.stage.hotspots.clone();
        let stage = &mut self.stage;
        self.screen.present(window.inner_size().into(), |picture, size| {
            let (viewport, zoom) = measure(window, size);
            stage.viewport = viewport;
            self.zoom = zoom;
            app.compose(stage, size);
            stage.renderer.draw(&stage.frame, picture, size);
            if let Some(overlay) = overlay {
                overlay.draw(app, window, stage, picture, size);
            }
            window.pre_present_notify();
        });
        let title = app.title();
        #[cfg(target_family = "wasm")]
        if title != self.title || hotspots != self.stage.hotspots {
            super::page::tell_targets(app, self.stage.viewport.pixels_a_point);
        }
        if title != self.title {
            window.set_title(&title);
            #[cfg(target_family = "wasm")]
            super::page::tell_title(app, &title);
            self.title = title;
        }
    }
}
