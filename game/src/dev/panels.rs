//! Where each tool is in the overlay.

use egui::{CollapsingHeader, Panel, ScrollArea, TextEdit, Ui};
use glam::Mat4;
use voxcade_defs::EntityId;

use super::console::Console;
use super::inspector::Inspector;
use super::reload::Reloader;
use super::time::TimeControls;
use super::viewport::Viewport;
use super::{entities, timeline};
use crate::game::Game;

const LIST_HEIGHT: f32 = 260.0;
const WORLD_PANEL_WIDTH: f32 = 250.0;
const INSPECTOR_WIDTH: f32 = 350.0;

#[derive(Default)]
pub struct Panels {
    pub time: TimeControls,
    inspector: Inspector,
    console: Console,
    picked: EntityId,
    shows_colliders: bool,
    prefab_filter: String,
}

impl Panels {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &mut Game,
        notices: &[&str],
        reloader: &Reloader,
        to_clip: Mat4,
    ) {
        Panel::top("time").show(ui, |ui| ui.horizontal_wrapped(|ui| self.toolbar(ui, game)));
        Panel::bottom("console").show(ui, |ui| {
            // The panels cover the game's own notices.
            for notice in notices {
                ui.colored_label(ui.visuals().warn_fg_color, *notice);
            }
            self.console.show(ui, game, self.picked);
        });
        Panel::left("world").default_size(WORLD_PANEL_WIDTH).show(ui, |ui| {
            whole_panel().show(ui, |ui| self.world_tools(ui, game));
        });
        if game.session.world().entities.identities.has(self.picked) {
            let sources = reloader.sources();
            Panel::right("inspector").default_size(INSPECTOR_WIDTH).show(ui, |ui| {
                whole_panel().show(ui, |ui| self.inspector.show(ui, game, self.picked, &sources));
            });
        } else if let Some(cause) = game.session.run().and_then(|run| run.log.cause_of(self.picked)) {
            Panel::right("inspector").default_size(INSPECTOR_WIDTH).show(ui, |ui| {
                ui.heading(format!("#{} is gone", self.picked.index));
                ui.label(format!("It {cause}."));
            });
        }
        let viewport = Viewport::new(ui, &game.session, to_clip);
        viewport.show(ui, &mut self.picked, self.shows_colliders);
    }

    fn toolbar(&mut self, ui: &mut Ui, game: &mut Game) {
        self.time.show(ui, game);
        ui.checkbox(&mut self.shows_colliders, "Colliders");
    }

    fn world_tools(&mut self, ui: &mut Ui, game: &mut Game) {
        ui.collapsing("Level timeline", |ui| short_list().show(ui, |ui| timeline::show(ui, game)));
        ui.collapsing("Spawn a prefab", |ui| {
            ui.add(TextEdit::singleline(&mut self.prefab_filter).hint_text("Part of a name"));
            short_list().show(ui, |ui| entities::spawner(ui, game, &self.prefab_filter, &mut self.picked));
        });
        ui.collapsing("System timings", |ui| self.time.show_timings(ui));
        let entities = CollapsingHeader::new("Entities").default_open(true);
        entities.show(ui, |ui| entities::tree(ui, game.session.world(), &mut self.picked));
    }
}

fn whole_panel() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false)
}

fn short_list() -> ScrollArea {
    ScrollArea::vertical().max_height(LIST_HEIGHT).min_scrolled_height(LIST_HEIGHT).auto_shrink([false, true])
}
