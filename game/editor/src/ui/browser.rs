//! The panel at the left: prefabs, paths, patterns and levels.

use egui::{Button, Key, RichText, ScrollArea, TextEdit, Ui};
use pipeline::AssetId;
use voxcade_defs::Kind;

use super::desk::Desk;
use super::palette::Palette;
use super::style::{self, MISTAKE};

const TABS: [(Kind, &str); 4] =
    [(Kind::Prefab, "Prefabs"), (Kind::Path, "Paths"), (Kind::Pattern, "Patterns"), (Kind::Level, "Levels")];

pub struct Browser {
    pub palette: Palette,
    tab: Kind,
    search: String,
    question: Option<Question>,
}

/// A name that is being asked for.
struct Question {
    is_rename: bool,
    typed: String,
}

impl Default for Browser {
    fn default() -> Self {
        Self { palette: Palette::default(), tab: Kind::Prefab, search: String::new(), question: None }
    }
}

impl Browser {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if desk.editor.has_baked() && desk.editor.level().name.is_empty() {
            self.tab = Kind::Level;
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            for (kind, label) in TABS {
                if ui.selectable_value(&mut self.tab, kind, label).changed() {
                    self.search.clear();
                    self.question = None;
                }
            }
        });
        ui.separator();
        self.buttons(ui, desk);
        self.ask(ui, desk);
        let search = self.search.trim().to_lowercase();
        match self.tab {
            Kind::Prefab => self.palette.show(ui, desk, &search),
            Kind::Level => _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| levels(ui, desk)),
            kind => {
                _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| list(ui, desk, kind, &search))
            }
        }
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            let help = match (self.tab, desk.focus_on(self.tab)) {
                (Kind::Level, _) => "A level that starts as this one does, without its enemies".to_owned(),
                (kind, Some(like)) => format!("A {kind} that starts as {}", like.name),
                (kind, None) => format!("A {kind}, in the level's file"),
            };
            if ui.button("New…").on_hover_text(help).clicked() {
                self.question = Some(Question { is_rename: false, typed: String::new() });
            }
            if self.tab != Kind::Level {
                ui.add(
                    TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY),
                );
                return;
            }
            let name = desk.editor.level().name.clone();
            if ui.add_enabled(!name.is_empty(), Button::new("Rename…")).clicked() {
                self.question = Some(Question { is_rename: true, typed: name.clone() });
            }
            for (label, is_up) in [("Earlier", true), ("Later", false)] {
                let button = ui.add_enabled(!name.is_empty(), Button::new(label));
                if button
                    .on_hover_text("Its place in the campaign, which it joins and leaves at the end")
                    .clicked()
                {
                    desk.editor.move_level(is_up);
                }
            }
        });
    }

    fn ask(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(question) = &mut self.question else { return };
        let hint = if self.tab == Kind::Level && !question.is_rename { "Its title" } else { "Its name" };
        let field = TextEdit::singleline(&mut question.typed).hint_text(format!("{hint}, then Enter"));
        let field = ui.add(field.desired_width(f32::INFINITY));
        if !field.lost_focus() {
            return field.request_focus();
        }
        let is_over = !ui.input(|input| input.key_pressed(Key::Enter)) || answer(desk, self.tab, question);
        if is_over {
            self.search.clear();
            self.question = None;
        }
    }
}

/// Says whether the name would do.
fn answer(desk: &mut Desk, kind: Kind, question: &Question) -> bool {
    if question.is_rename {
        return question.typed == desk.editor.level().name || desk.editor.rename_level(&question.typed);
    }
    if kind == Kind::Level {
        desk.choices.focus = None;
        return desk.editor.new_level(&question.typed);
    }
    let like = desk.focus_on(kind).cloned();
    let Some(id) = desk.editor.new_definition(kind, &question.typed, like.as_ref()) else { return false };
    desk.open(id);
    true
}

fn line(ui: &mut Ui, desk: &Desk, id: &AssetId, text: String, is_open: bool) -> egui::Response {
    let mut text = RichText::new(text);
    if desk.editor.mistakes_in(id).next().is_some() {
        text = text.color(MISTAKE);
    } else if desk.editor.file_of(id).is_none() {
        text = text.italics();
    }
    ui.selectable_label(is_open, text)
}

fn list(ui: &mut Ui, desk: &mut Desk, kind: Kind, search: &str) {
    for name in desk.editor.names(kind).into_iter().filter(|name| name.to_lowercase().contains(search)) {
        let id = AssetId { kind, name };
        let line = line(ui, desk, &id, id.name.clone(), desk.choices.focus.as_ref() == Some(&id));
        if line.clicked() {
            desk.open(id);
        }
    }
}

fn levels(ui: &mut Ui, desk: &mut Desk) {
    let (campaign, others): (Vec<_>, Vec<_>) =
        desk.editor.levels().into_iter().partition(|name| desk.editor.order_of(name).is_some());
    for (heading, names) in [("The campaign", campaign), ("Outside it", others)] {
        if !names.is_empty() {
            style::heading(ui, heading);
        }
        for name in names {
            let id = AssetId { kind: Kind::Level, name };
            let is_open = *desk.editor.level() == id;
            if line(ui, desk, &id, id.name.clone(), is_open).clicked() {
                desk.select(ui, &[]);
                if !is_open {
                    desk.editor.open_level(&id.name);
                }
            }
        }
    }
}
