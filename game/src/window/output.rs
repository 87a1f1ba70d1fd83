//! Showing the game in a window, and keeping the window as the settings want it.

use voxcade_render::{Quality, WindowSurface};
use winit::window::Window;

use super::overlay::Overlay;
use crate::app::App;
use crate::stage::Stage;
use crate::store::Detail;

pub struct Output {
    stage: Stage,
    pub screen: WindowSurface,
    quality: Quality,
    // What the window was last told.
    title: String,
    has_cursor: bool,
}

fn quality(screen: &WindowSurface, app: &App) -> Quality {
    match app.settings.value.quality {
        Detail::Low => Quality::Plain,
        Detail::Auto if screen.gpu.is_software() => Quality::Plain,
        Detail::Auto | Detail::High => Quality::High,
    }
}

impl Output {
    pub fn new(screen: WindowSurface, app: &App) -> Self {
        let quality = quality(&screen, app);
        let stage = Stage::new(&screen.gpu, screen.format(), quality);
        Self { stage, screen, quality, title: String::new(), has_cursor: true }
    }

    pub fn show(&mut self, app: &mut App, window: &Window, overlay: Option<&mut Box<dyn Overlay>>) {
        let quality = quality(&self.screen, app);
        if quality != self.quality {
            self.quality = quality;
            self.stage = Stage::new(&self.screen.gpu, self.screen.format(), quality);
        }
        let has_cursor = app.needs_cursor() || overlay.as_ref().is_some_and(|overlay| overlay.is_open());
        if has_cursor != self.has_cursor {
            self.has_cursor = has_cursor;
            window.set_cursor_visible(has_cursor);
        }
        let title = app.title();
        let stage = &mut self.stage;
        self.screen.present(window.inner_size().into(), |picture, size| {
            app.compose(stage, size);
            stage.renderer.draw(&stage.frame, picture, size);
            if let Some(overlay) = overlay {
                overlay.draw(app, window, stage, picture, size);
            }
        });
        if title != self.title {
            window.set_title(&title);
            #[cfg(target_family = "wasm")]
            tell_page(app, &title);
            self.title = title;
        }
    }
}

/// The title changes whenever a screen opens or closes, and with it the keys that the game needs.
#[cfg(target_family = "wasm")]
fn tell_page(app: &App, title: &str) {
    use crate::controls::Half;
    use crate::platform::page;

    let mut keys = Vec::new();
    if app.is_flying() {
        let halves = if app.players() > 1 { &Half::ALL[..] } else { &[] };
        for half in halves.iter().copied().map(Some).chain([None]) {
            let bindings = app.bindings().for_half(half);
            keys.extend(
                bindings
                    .controls()
                    .into_iter()
                    .flat_map(|control| bindings.of(control))
                    .map(|key| key.to_string()),
            );
        }
    }
    page::claim_keys(keys);
    page::shown(title);
}
