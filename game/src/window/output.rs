//! Showing the game in a window, and keeping the window as the settings want it.

use voxcade_render::WindowSurface;
use winit::window::Window;

use super::overlay::Overlay;
use crate::app::App;
use crate::stage::{Governor, Stage, Tier};
use crate::store::Detail;

pub struct Output {
    stage: Stage,
    pub screen: WindowSurface,
    governor: Governor,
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
        Self { stage, screen, governor, title: String::new(), has_cursor: true }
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
