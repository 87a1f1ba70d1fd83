//! The components of the picked entity, laid out from their declarations.

use std::path::PathBuf;
use std::process::Command;

use egui::{Button, CollapsingHeader, Ui};
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, EntityId, Field, MAX_NUMBER, Override, Shape, check, tidy};
use voxcade_script::{Property, PropertyType};
use voxcade_sim::dev::ScriptProperty;

use super::edit::edit_world_or_notice;
use super::entities;
use super::widgets::{Editor, row};
use crate::game::Game;
use crate::notices::notice;

#[derive(Default)]
pub struct Inspector {
    pub picked: EntityId,
    /// What has been changed by hand and not saved: the entity, the component, the field and its value.
    unsaved: Vec<(EntityId, ComponentKind, String, Value)>,
}

fn shape_of(property: &Property) -> Shape {
    match property.kind {
        PropertyType::Number => Shape::Number,
        PropertyType::String => Shape::Text,
        PropertyType::Boolean => Shape::Bool,
        PropertyType::Vector => Shape::Tuple(Box::new(Shape::Number), 3),
        PropertyType::Entity | PropertyType::List | PropertyType::Map => Shape::Any,
    }
}

/// Has voxbake write one field into the first of the source folders that defines the prefab.
fn save(
    sources: &[PathBuf],
    prefab: &str,
    kind: ComponentKind,
    key: &str,
    value: &Value,
) -> Result<String, String> {
    let voxbake = voxcade_files::program("voxbake");
    let mut refusal = String::new();
    for folder in sources {
        let mut command = Command::new(&voxbake);
        command.args(["set", "--json", "--dir"]).arg(folder).args([
            "--",
            prefab,
            kind.name(),
            key,
            &value.to_string(),
        ]);
        let output =
            command.output().map_err(|cause| format!("{}: cannot run it: {cause}", voxbake.display()))?;
        let reply: Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
        match reply["files"][0].as_str() {
            Some(file) => return Ok(format!("Saved {}.{key} in {file}", kind.name())),
            None => {
                refusal = reply["diagnostics"][0]["message"].as_str().unwrap_or("voxbake failed").to_owned()
            }
        }
    }
    Err(refusal)
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, sources: &[PathBuf]) {
        let (id, mut changes) = (self.picked, Vec::new());
        let properties = game
            .session
            .run_mut()
            .map(|run| voxcade_sim::dev::script_properties(&mut run.world, id))
            .unwrap_or_default();
        let world = game.session.world();
        self.unsaved.retain(|change| change.0 == id);
        ui.heading(entities::label(world, id));
        self.save_button(
            ui,
            &world.entities.identities.get(id).map(|own| own.prefab.clone()).unwrap_or_default(),
            sources,
        );
        for kind in world.entities.kinds(id) {
            let component = CollapsingHeader::new(kind.name()).default_open(true).show(ui, |ui| {
                for field in kind.record_shape().authored() {
                    let editor = Editor { content: world.content(), range: field.range };
                    if !kind.merges(field.key) {
                        let mut value = world.entities.field(id, kind, field.key).unwrap_or_default();
                        if row(ui, field.key, field.doc, |ui| editor.edit(ui, &field.shape, &mut value)) {
                            changes.push((kind, field.key.to_owned(), value));
                        }
                        continue;
                    }
                    // A table that merges by name holds what a script declares.
                    for ScriptProperty { name, declared: property, value: datum } in &properties {
                        let range = Some(property.range)
                            .filter(|range| range.iter().all(|end| end.abs() < MAX_NUMBER));
                        let (editor, mut value) =
                            (Editor { range, ..editor }, datum.to_json(false).unwrap_or_default());
                        if row(ui, name, property.kind.word(), |ui| {
                            editor.edit(ui, &shape_of(property), &mut value)
                        }) {
                            changes.push((kind, format!("{}.{name}", field.key), value));
                        }
                    }
                }
            });
            component.header_response.on_hover_text(kind.record_shape().doc);
        }
        changes.into_iter().for_each(|(kind, key, value)| self.change(game, kind, key, value));
    }

    fn change(&mut self, game: &mut Game, kind: ComponentKind, key: String, value: Value) {
        let mut written = match key.split_once('.') {
            Some((table, name)) => json!({"type": kind.name(), table: {name: value}}),
            None => json!({"type": kind.name(), &key: value}),
        };
        let edited = edit_world_or_notice(game, |world| {
            match check(&Override::shape(), &mut written).problems.pop() {
                Some(problem) => Err(problem.message),
                None => {
                    let change = Override::from_value(&written).map_err(|error| error.to_string())?;
                    voxcade_sim::dev::edit(world, self.picked, change).map_err(|fault| fault.0)
                }
            }
        });
        self.unsaved.retain(|change| edited.is_none() || (change.1, &change.2) != (kind, &key));
        self.unsaved.extend(edited.map(|()| (self.picked, kind, key, value)));
    }

    fn save_button(&mut self, ui: &mut Ui, prefab: &str, sources: &[PathBuf]) {
        let changed: Vec<_> =
            self.unsaved.iter().map(|(_, kind, key, _)| format!("{}.{key}", kind.name())).collect();
        let obstacle = match () {
            () if prefab.is_empty() => Some("This entity has no prefab."),
            () if sources.is_empty() => Some("No `voxbake watch` has baked these packs."),
            () if changed.is_empty() => Some("Change a field first."),
            () => None,
        };
        ui.horizontal(|ui| {
            if ui.add_enabled(obstacle.is_none(), Button::new("Save to prefab")).clicked() {
                self.unsaved.retain(|(_, kind, key, value)| {
                    let saved = save(sources, prefab, *kind, key, &tidy(value));
                    let (Ok(message) | Err(message)) = &saved;
                    notice(message);
                    saved.is_err()
                });
            }
            ui.add(
                egui::Label::new(
                    egui::RichText::new(obstacle.map_or(changed.join(", "), str::to_owned)).weak(),
                )
                .truncate(),
            );
        });
    }
}
