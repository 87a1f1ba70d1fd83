//! Showing the game in a window, and keeping the window as the settings want it.

use voxcade_render::{Quality, Screen};
use winit::window::{Fullscreen, Window};

use super::Overlay;
use crate::app::App;
use crate::stage::Stage;
use crate::store::Detail;

pub struct Output {
    stage: Stage,
    pub screen: Screen,
    quality: Quality,
    /// What the window was last told: its title, whether it fills the screen and whether it has a cursor.
    told: (String, bool, bool),
}

fn quality(screen: &Screen, app: &App) -> Quality {
    match app.settings.value.quality {
        Detail::Low => Quality::Plain,
        Detail::Auto if screen.gpu.is_software() => Quality::Plain,
        Detail::Auto | Detail::High => Quality::High,
    }
}

impl Output {
    pub fn new(screen: Screen, app: &App) -> Self {
        let quality = quality(&screen, app);
        let stage = Stage::new(&screen.gpu, screen.format(), quality);
        Self { stage, screen, quality, told: (String::new(), false, true) }
    }

    pub fn show(&mut self, app: &mut App, window: &Window, overlay: Option<&mut Box<dyn Overlay>>) {
        let wanted = quality(&self.screen, app);
        if std::mem::replace(&mut self.quality, wanted) != wanted {
            self.stage = Stage::new(&self.screen.gpu, self.screen.format(), wanted);
        }
        let has_cursor = app.needs_cursor() || overlay.as_ref().is_some_and(|overlay| overlay.is_open());
        let (title, is_fullscreen, had_cursor) =
            std::mem::replace(&mut self.told, (app.title(), app.settings.value.fullscreen, has_cursor));
        if is_fullscreen != self.told.1 {
            window.set_fullscreen(self.told.1.then_some(Fullscreen::Borderless(None)));
        }
        if had_cursor != has_cursor {
            window.set_cursor_visible(has_cursor);
        }
        let stage = &mut self.stage;
        self.screen.present(window.inner_size().into(), |picture, size| {
            app.compose(stage, size);
            stage.renderer.draw(&stage.frame, picture, size);
            overlay.into_iter().for_each(|overlay| overlay.draw(app, window, stage, picture, size));
        });
        if title != self.told.0 {
            window.set_title(&self.told.0);
            #[cfg(target_family = "wasm")]
            crate::web::page::shown(&self.told.0);
        }
    }
}
