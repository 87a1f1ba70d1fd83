//! The panel at the right: the open definition, or the selected event, or else the level.

use egui::{Button, Label, RichText, ScrollArea, Ui};
use pipeline::{AssetId, Diagnostic};
use serde_json::{Value, json};
use voxcade_defs::{Event, Kind, Record, Step, ValueType, definition_shape};
use voxcade_sim::Cause;

use super::actions::SELECTION;
use super::desk::Desk;
use super::form::{Form, Rows};
use super::style::{self, spell_moment};
use crate::rehearsal::Fate;

/// The most entities of one event whose ends are listed.
const MOST_FATES: usize = 12;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        ui.add_space(4.0);
        let selected = desk.editor.selection.len();
        match (desk.choices.focus.clone(), desk.only_selected()) {
            (Some(id), _) => definition(ui, desk, &id),
            (None, Some(index)) => event(ui, desk, index),
            _ if selected > 1 => several(ui, desk, selected),
            _ if !desk.editor.level().name.is_empty() => definition(ui, desk, &desk.editor.level().clone()),
            _ => {}
        }
    });
}

fn describe(diagnostic: &Diagnostic) -> String {
    match &diagnostic.help {
        Some(help) => format!("{}; {help}", diagnostic.message),
        None => diagnostic.message.clone(),
    }
}

fn follow_link(desk: &mut Desk, opened: Option<AssetId>) {
    match opened {
        Some(id) if id.kind == Kind::Model => desk.paint_model(&id.name),
        Some(id) => desk.open(id),
        None => {}
    }
}

fn definition(ui: &mut Ui, desk: &mut Desk, id: &AssetId) {
    ui.horizontal(|ui| {
        if id.kind != Kind::Level && ui.button("Close").on_hover_text("Esc").clicked() {
            desk.choices.focus = None;
        }
        ui.add(Label::new(RichText::new(&id.name).heading()).truncate());
    });
    let home = match desk.editor.file_of(id) {
        Some(file) => format!("A {} in {}", id.kind, file.display()),
        None => format!("A {} of the base pack. An edit goes into the mod.", id.kind),
    };
    ui.add(Label::new(RichText::new(home).weak().small()).wrap());
    if id.kind == Kind::Path {
        path_users(ui, desk, id);
    }
    ui.separator();
    let Some(ValueType::Record(record)) = definition_shape(id.kind) else { return };
    let mut written = desk.editor.written(id);
    let rows = match id.kind {
        Kind::Level => Rows { always: &["title", "description", "field"], never: &["events", "append"] },
        Kind::Path => Rows { always: &["smooth", "closed"], never: &[] },
        _ => Rows { always: &["components"], never: &[] },
    };
    let mistakes = desk.editor.mistakes_in(id).map(|(path, mistake)| (path.to_vec(), describe(mistake)));
    let mut form = Form::new(desk.editor.baked(), mistakes.collect());
    let inherited = desk.editor.inherited(id);
    let changed = ui.push_id(id, |ui| form.record(ui, record(), &mut written, &inherited, rows)).inner;
    let opened = form.opened;
    if changed {
        desk.editor.set_definition(id, &written, desk.gesture());
    }
    follow_link(desk, opened);
}

fn path_users(ui: &mut Ui, desk: &mut Desk, path: &AssetId) {
    let selected = desk.only_selected().filter(|&index| desk.editor.plan().events[index].sort.is_some());
    let Some(index) = selected else { return };
    if ui.button(format!("Send {} along it", desk.editor.plan().events[index].label())).clicked() {
        desk.editor.set_path(index, &path.name);
        desk.choices.focus = None;
    }
}

fn several(ui: &mut Ui, desk: &mut Desk, count: usize) {
    ui.heading(format!("{count} events"));
    ui.horizontal_wrapped(|ui| {
        for action in SELECTION {
            action.button(ui, desk, action.label);
        }
    });
}

fn event(ui: &mut Ui, desk: &mut Desk, index: usize) {
    let editor = &*desk.editor;
    let planned = &editor.plan().events[index];
    ui.add(Label::new(RichText::new(planned.label()).heading()).truncate());
    if index < editor.plan().inherited {
        let remark = "It is inherited. An edit copies all the inherited events into this level.";
        ui.add(Label::new(RichText::new(remark).weak().small()).wrap());
    }
    picked_entity(ui, desk);
    ui.separator();
    let always: &[&str] = match planned.sort {
        Some(_) => &["time", "prefab", "position", "count", "offset", "interval", "components"],
        None => &["time", "waitUntilCleared", "checkpoint", "message"],
    };
    let own_mistakes =
        editor.mistakes_in(editor.level()).filter(|(path, _)| editor.event_at(path) == Some(index));
    let mistakes: Vec<(Vec<Step>, String)> =
        own_mistakes.map(|(path, mistake)| (path[2..].to_vec(), describe(mistake))).collect();
    let mut written = planned.written.clone();
    let mut inherited = json!({});
    if let components @ Value::Array(_) = &editor.baked().prefab_of(&written)["components"] {
        inherited["components"] = components.clone();
    }
    let mut form = Form::new(editor.baked(), mistakes);
    let rows = Rows { always, never: &[] };
    let changed =
        ui.push_id(index, |ui| form.record(ui, Event::record_info(), &mut written, &inherited, rows)).inner;
    let opened = form.opened;
    if changed {
        desk.editor.set_event(index, &written, desk.gesture());
    }
    follow_link(desk, opened);
    fates(ui, desk, index);
}

/// How the entity that was clicked stands at the playhead, and how it will end.
fn picked_entity(ui: &mut Ui, desk: &Desk) {
    let Some(rehearsal) = desk.editor.rehearsal() else { return };
    let Some(shown) = rehearsal.shown() else { return };
    let picked = desk.choices.picked;
    let entities = &shown.scene.world.entities;
    let fate = rehearsal.take().fates.iter().find(|fate| fate.entity == picked).filter(|_| shown.is_exact);
    let mut facts = Vec::new();
    if let Some(identity) = entities.identities.get(picked) {
        facts.push(if identity.name.is_empty() { &identity.prefab } else { &identity.name }.to_string());
    }
    if let Some(own) = entities.tables.health.get(picked) {
        facts.push(format!("health {:.0} of {:.0}", own.health.ceil(), own.max_health));
    }
    if let Some(state) = entities.tables.state_machine.get(picked).and_then(|own| own.current.as_ref()) {
        facts.push(format!("state {state}"));
    }
    facts.retain(|fact| !fact.is_empty());
    if facts.is_empty() && fate.is_none() {
        return;
    }
    style::heading(ui, "Picked");
    ui.add(
        Label::new(if facts.is_empty() { "It is not there now.".to_owned() } else { facts.join(", ") })
            .wrap(),
    );
    if let Some(fate) = fate {
        ui.add(Label::new(format!("At {} it {}.", spell_moment(fate.moment), fate.cause)).wrap());
    }
}

fn fates(ui: &mut Ui, desk: &mut Desk, index: usize) {
    let Some(rehearsal) = desk.editor.rehearsal_mut() else { return };
    let own = rehearsal.take().fates.iter().filter(|fate| fate.event == Some(index));
    let fates: Vec<Fate> = own.take(MOST_FATES).copied().collect();
    if !fates.is_empty() {
        style::heading(ui, "How they end in this run");
    }
    for fate in fates {
        let mut text = RichText::new(format!("{}: {}", spell_moment(fate.moment), fate.cause));
        if matches!(fate.cause, Cause::Collapsed { .. }) {
            text = text.color(style::WARNING);
        }
        if ui.add(Button::new(text).frame(false).wrap()).on_hover_text("Go to the tick before").clicked() {
            rehearsal.seek(fate.moment);
            rehearsal.skip(-1);
            desk.choices.picked = fate.entity;
        }
    }
}
