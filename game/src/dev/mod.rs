//! `--dev`: packs that are taken up again when they change, and the overlay on F1.

mod console;
mod edit;
mod egui_layer;
mod entities;
mod inspector;
mod panels;
mod parent;
mod reload;
mod time;
mod timeline;
mod viewport;

pub use egui_layer::EguiLayer;
use panels::Panels;
use parent::Parent;
use reload::Reloader;
pub use reload::default_to_watched_pack;
use voxcade_render::WindowSurface;
use winit::event::WindowEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use crate::app::App;
use crate::packs::Packs;
use crate::stage::Stage;
use crate::window::Overlay;

pub struct Dev {
    reloader: Reloader,
    parent: Parent,
    egui: Option<EguiLayer>,
    panels: Panels,
    is_open: bool,
    /// Those that have yet to be acted on.
    shortcuts: Vec<Shortcut>,
}

enum Shortcut {
    ToggleOverlay,
    TogglePause,
    Step,
}

impl Shortcut {
    fn of(key: PhysicalKey) -> Option<Self> {
        match key {
            PhysicalKey::Code(KeyCode::F1) => Some(Self::ToggleOverlay),
            PhysicalKey::Code(KeyCode::F2) => Some(Self::TogglePause),
            PhysicalKey::Code(KeyCode::F3) => Some(Self::Step),
            _ => None,
        }
    }
}

impl Dev {
    pub fn new(packs: &Packs) -> Self {
        Self {
            reloader: Reloader::new(packs),
            parent: Parent::watch(),
            egui: None,
            panels: Panels::default(),
            is_open: false,
            shortcuts: Vec::new(),
        }
    }
}

impl Overlay for Dev {
    fn connect(&mut self, window: &Window, screen: &WindowSurface) {
        self.egui = Some(EguiLayer::new(window, screen));
    }

    fn event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        if let WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } = event
            && let Some(shortcut) = Shortcut::of(key.physical_key)
        {
            if key.state.is_pressed() {
                self.shortcuts.push(shortcut);
            }
            return true;
        }
        let Some(egui) = &mut self.egui else { return false };
        egui.handle_event(window, event, self.is_open);
        self.is_open && egui.consumes(event)
    }

    fn update(&mut self, app: &mut App) {
        if self.parent.has_gone() {
            app.has_quit = true;
        }
        let time = &mut self.panels.time;
        for shortcut in self.shortcuts.drain(..) {
            match shortcut {
                Shortcut::ToggleOverlay => self.is_open = !self.is_open,
                Shortcut::TogglePause => app.game.session.is_held = !app.game.session.is_held,
                Shortcut::Step => time.is_step_due = true,
            }
        }
        if time.is_step_due {
            time.is_step_due = false;
            app.game.session.is_held = true;
            app.tick();
        }
        self.reloader.poll(&mut app.game, &mut app.notices.banner);
        time.follow(&app.game);
    }

    fn draw(
        &mut self,
        app: &mut App,
        window: &Window,
        stage: &Stage,
        picture: &wgpu::TextureView,
        size: [u32; 2],
    ) {
        if self.is_open
            && let Some(egui) = &mut self.egui
        {
            let notices = app.notices.shown();
            let to_clip = stage.frame.camera.matrix();
            egui.paint(window, picture, size, |ui, _| {
                self.panels.show(ui, &mut app.game, &notices, &self.reloader, to_clip)
            });
        }
    }

    fn shown(&mut self) {
        self.reloader.report();
    }

    fn is_open(&self) -> bool {
        self.is_open
    }
}
