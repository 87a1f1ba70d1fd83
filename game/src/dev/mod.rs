//! `--dev`: packs that are taken up again when they change, and the overlay on F1.

mod console;
mod entities;
mod inspector;
mod reload;
mod surface;
mod time;
mod widgets;

use console::Console;
use egui::{CollapsingHeader, Panel, ScrollArea, Ui};
use inspector::Inspector;
use reload::Reloader;
pub use reload::watched;
use surface::Surface;
use time::Time;
use voxcade_render::Screen;
use voxcade_sim::World;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::Window;

use crate::app::App;
use crate::notices::notice;
use crate::packs::Packs;
use crate::stage::Stage;
use crate::window::Overlay;

const LIST_HEIGHT: f32 = 260.0;
const PANEL_WIDTHS: [f32; 2] = [250.0, 350.0];

pub struct Dev {
    reloader: Reloader,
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

/// Changes a copy of the run's world, and goes on with that unless the change fails.
fn alter<T, E: ToString>(
    app: &mut App,
    change: impl FnOnce(&mut World) -> Result<T, E>,
) -> Result<T, String> {
    let run = app.session.run().ok_or("only a run in play can be changed")?;
    let (mut world, checkpoint) = (run.world.clone(), run.checkpoint.clone());
    let result = change(&mut world).map_err(|error| error.to_string())?;
    app.revise(world, checkpoint);
    Ok(result)
}

/// Like [`alter`], with a notice if it fails.
fn alter_or_notice<T, E: ToString>(
    app: &mut App,
    change: impl FnOnce(&mut World) -> Result<T, E>,
) -> Option<T> {
    alter(app, change).inspect_err(|error| notice(error)).ok()
}

impl Dev {
    pub fn new(packs: Packs) -> Self {
        let (surface, keys, inspector, time, console, filter) = Default::default();
        let reloader = Reloader::new(&packs);
        Self {
            reloader,
            surface,
            is_open: false,
            keys,
            inspector,
            time,
            console,
            shows_colliders: false,
            filter,
        }
    }

    fn panels(&mut self, ui: &mut Ui, app: &mut App, stage: &Stage) {
        let list = || {
            ScrollArea::vertical()
                .max_height(LIST_HEIGHT)
                .min_scrolled_height(LIST_HEIGHT)
                .auto_shrink([false, true])
        };
        Panel::top("time").show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                self.time.controls(ui, app);
                ui.checkbox(&mut self.shows_colliders, "Colliders");
            })
        });
        Panel::bottom("console").show(ui, |ui| self.console.show(ui, app, self.inspector.picked));
        Panel::left("world").default_size(PANEL_WIDTHS[0]).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.collapsing("Level timeline", |ui| list().show(ui, |ui| time::timeline(ui, app)));
                ui.collapsing("Spawn a prefab", |ui| {
                    ui.add(egui::TextEdit::singleline(&mut self.filter).hint_text("Part of a name"));
                    list().show(ui, |ui| entities::spawner(ui, app, &self.filter, &mut self.inspector.picked))
                });
                ui.collapsing("System timings", |ui| self.time.timings(ui));
                CollapsingHeader::new("Entities")
                    .default_open(true)
                    .show(ui, |ui| entities::tree(ui, app.session.world(), &mut self.inspector.picked));
            })
        });
        if app.session.world().identities.has(self.inspector.picked) {
            Panel::right("inspector").default_size(PANEL_WIDTHS[1]).show(ui, |ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.inspector.show(ui, app, &self.reloader.sources()))
            });
        }
        entities::viewport(
            ui,
            app,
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
        for key in self.keys.drain(..) {
            match key {
                KeyCode::F1 => self.is_open ^= true,
                KeyCode::F2 => app.session.is_held ^= true,
                _ => time::step(app),
            }
        }
        self.reloader.poll(app);
        self.time.follow(app);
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
            surface.paint(window, picture, size, |ui| self.panels(ui, app, stage));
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
