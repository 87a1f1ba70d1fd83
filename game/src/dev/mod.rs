//! `--dev`: packs that are taken up again when they change, and the overlay on F1.

mod console;
mod edit;
mod entities;
mod inspector;
mod parent;
mod reload;
mod surface;
mod time;
mod widgets;

use console::Console;
use egui::{CollapsingHeader, Panel, ScrollArea, Ui};
use inspector::Inspector;
use parent::Parent;
use reload::Reloader;
pub use reload::watched;
use surface::Surface;
use time::Time;
use voxcade_render::Screen;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use crate::app::App;
use crate::game::Game;
use crate::packs::Packs;
use crate::stage::Stage;
use crate::window::Overlay;

const LIST_HEIGHT: f32 = 260.0;
const PANEL_WIDTHS: [f32; 2] = [250.0, 350.0];

pub struct Dev {
    reloader: Reloader,
    parent: Parent,
    surface: Option<Surface>,
    is_open: bool,
    /// Function keys that have yet to be acted on.
    keys: Vec<KeyCode>,
    inspector: Inspector,
    time: Time,
    console: Console,
    shows_colliders: bool,
    filter: String,
}

impl Dev {
    pub fn new(packs: &Packs) -> Self {
        Self {
            reloader: Reloader::new(packs),
            parent: Parent::watch(),
            surface: None,
            is_open: false,
            keys: Vec::new(),
            inspector: Inspector::default(),
            time: Time::default(),
            console: Console::default(),
            shows_colliders: false,
            filter: String::new(),
        }
    }

    fn panels(&mut self, ui: &mut Ui, game: &mut Game, notices: &[&str], stage: &Stage) {
        let list = || {
            ScrollArea::vertical()
                .max_height(LIST_HEIGHT)
                .min_scrolled_height(LIST_HEIGHT)
                .auto_shrink([false, true])
        };
        Panel::top("time").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.time.controls(ui, game);
                ui.checkbox(&mut self.shows_colliders, "Colliders");
            })
        });
        Panel::bottom("console").show(ui, |ui| {
            // The panels cover the game's own notices.
            for notice in notices {
                ui.colored_label(ui.visuals().warn_fg_color, *notice);
            }
            self.console.show(ui, game, self.inspector.picked)
        });
        Panel::left("world").default_size(PANEL_WIDTHS[0]).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.collapsing("Level timeline", |ui| list().show(ui, |ui| time::timeline(ui, game)));
                ui.collapsing("Spawn a prefab", |ui| {
                    ui.add(egui::TextEdit::singleline(&mut self.filter).hint_text("Part of a name"));
                    list()
                        .show(ui, |ui| entities::spawner(ui, game, &self.filter, &mut self.inspector.picked))
                });
                ui.collapsing("System timings", |ui| self.time.timings(ui));
                CollapsingHeader::new("Entities")
                    .default_open(true)
                    .show(ui, |ui| entities::tree(ui, game.session.world(), &mut self.inspector.picked));
            })
        });
        if game.session.world().entities.identities.has(self.inspector.picked) {
            Panel::right("inspector").default_size(PANEL_WIDTHS[1]).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.inspector.show(ui, game, &self.reloader.sources()))
            });
        }
        entities::viewport(
            ui,
            game,
            stage.frame.camera.matrix(),
            self.shows_colliders,
            &mut self.inspector.picked,
        );
    }
}

impl Overlay for Dev {
    fn connect(&mut self, window: &Window, screen: &Screen) {
        self.surface = Some(Surface::new(window, screen));
    }

    fn event(&mut self, window: &Window, event: &WindowEvent) -> bool {
        if let WindowEvent::KeyboardInput {
            event:
                KeyEvent {
                    physical_key: PhysicalKey::Code(key @ (KeyCode::F1 | KeyCode::F2 | KeyCode::F3)),
                    state,
                    ..
                },
            is_synthetic: false,
            ..
        } = event
        {
            self.keys.extend(state.is_pressed().then_some(*key));
            return true;
        }
        self.surface.as_mut().is_some_and(|surface| surface.hear(window, event, self.is_open))
    }

    fn update(&mut self, app: &mut App) {
        app.has_quit |= self.parent.has_gone();
        for key in self.keys.drain(..) {
            match key {
                KeyCode::F1 => self.is_open ^= true,
                KeyCode::F2 => app.game.session.is_held ^= true,
                _ => self.time.is_step_due = true,
            }
        }
        if std::mem::take(&mut self.time.is_step_due) {
            app.game.session.is_held = true;
            app.tick();
        }
        self.reloader.poll(&mut app.game, &mut app.notices.banner);
        self.time.follow(&mut app.game);
    }

    fn draw(
        &mut self,
        app: &mut App,
        window: &Window,
        stage: &Stage,
        picture: &wgpu::TextureView,
        size: [u32; 2],
    ) {
        if let Some(mut surface) = self.surface.take_if(|_| self.is_open) {
            surface.paint(window, picture, size, |ui| {
                self.panels(ui, &mut app.game, &app.notices.shown(), stage)
            });
            self.surface = Some(surface);
        }
    }

    fn shown(&mut self) {
        self.reloader.report();
    }

    fn is_open(&self) -> bool {
        self.is_open
    }
}
