//! The components of the picked entity, laid out from their declarations.

use std::path::{Path, PathBuf};
use std::process::Command;

use egui::{Button, CollapsingHeader, Label, RichText, Ui};
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, EntityId, Field, FieldInfo, MAX_NUMBER, Override, ValueType, check, tidy};
use voxcade_script::{Property, PropertyType};
use voxcade_sim::World;
use voxcade_sim::dev::{ScriptProperty, script_properties};
use voxcade_widgets::{ValueWidget, row};

use super::edit::edit_world_or_notice;
use super::entities;
use crate::failure::Failure;
use crate::game::Game;
use crate::notices::{notice, or_notice};

#[derive(Default)]
pub struct Inspector {
    /// What has been changed in the world and not in its prefab.
    unsaved: Vec<FieldEdit>,
}

struct FieldEdit {
    entity: EntityId,
    component: ComponentKind,
    /// A field, or `table.name` for a script's property.
    key: String,
    value: Value,
}

impl Inspector {
    /// `sources` are the folders that a prefab may be defined in.
    pub fn show(&mut self, ui: &mut Ui, game: &mut Game, entity: EntityId, sources: &[PathBuf]) {
        let properties = match game.session.run_mut() {
            Some(run) => script_properties(&mut run.world, entity),
            None => Vec::new(),
        };
        let world = game.session.world();
        self.unsaved.retain(|edit| edit.entity == entity);
        ui.heading(entities::label(world, entity));
        self.save_button(ui, entities::prefab_of(world, entity), sources);
        let mut form = Form { world, entity, properties: &properties, edits: Vec::new() };
        for component in world.entities.kinds(entity) {
            form.component(ui, component);
        }
        for edit in form.edits {
            if edit_world_or_notice(game, |world| edit.apply(world)).is_some() {
                self.unsaved.retain(|earlier| earlier.component != edit.component || earlier.key != edit.key);
                self.unsaved.push(edit);
            }
        }
    }

    fn save_button(&mut self, ui: &mut Ui, prefab: &str, sources: &[PathBuf]) {
        let obstacle = if prefab.is_empty() {
            Some("This entity has no prefab.")
        } else if sources.is_empty() {
            Some("No `voxbake watch` has baked these packs.")
        } else if self.unsaved.is_empty() {
            Some("Change a field first.")
        } else {
            None
        };
        let remark = match obstacle {
            Some(obstacle) => obstacle.to_owned(),
            None => self.unsaved.iter().map(FieldEdit::name).collect::<Vec<_>>().join(", "),
        };
        ui.horizontal(|ui| {
            if ui.add_enabled(obstacle.is_none(), Button::new("Save to prefab")).clicked() {
                self.save_all(prefab, sources);
            }
            ui.add(Label::new(RichText::new(remark).weak()).truncate());
        });
    }

    fn save_all(&mut self, prefab: &str, sources: &[PathBuf]) {
        for edit in std::mem::take(&mut self.unsaved) {
            match or_notice(edit.save(prefab, sources)) {
                Some(file) => notice(&format!("Saved {} in {file}", edit.name())),
                None => self.unsaved.push(edit),
            }
        }
    }
}

/// One frame's widgets for an entity, and the edits that were made with them.
struct Form<'a> {
    world: &'a World,
    entity: EntityId,
    properties: &'a [ScriptProperty],
    edits: Vec<FieldEdit>,
}

impl Form<'_> {
    fn component(&mut self, ui: &mut Ui, component: ComponentKind) {
        let record = component.record_info();
        let section = CollapsingHeader::new(component.name()).default_open(true).show(ui, |ui| {
            for field in record.authored() {
                // A table that merges by name holds what a script declares.
                if component.merges(field.key) {
                    self.script_properties(ui, component, field.key);
                } else {
                    self.field(ui, component, field);
                }
            }
        });
        section.header_response.on_hover_text(record.doc);
    }

    fn field(&mut self, ui: &mut Ui, component: ComponentKind, field: &FieldInfo) {
        let widget = ValueWidget { content: self.world.content(), range: field.range };
        let mut value = self.world.entities.field(self.entity, component, field.key).unwrap_or_default();
        if row(ui, field.key, field.doc, |ui| widget.show(ui, &field.value_type, &mut value)) {
            self.edits.push(FieldEdit { entity: self.entity, component, key: field.key.to_owned(), value });
        }
    }

    fn script_properties(&mut self, ui: &mut Ui, component: ComponentKind, table: &str) {
        for ScriptProperty { name, declared, value } in self.properties {
            let is_bounded = declared.range.iter().all(|end| end.abs() < MAX_NUMBER);
            let range = is_bounded.then_some(declared.range);
            let widget = ValueWidget { content: self.world.content(), range };
            let mut value = value.to_json(false).unwrap_or_default();
            if row(ui, name, declared.kind.word(), |ui| widget.show(ui, &type_of(declared), &mut value)) {
                let key = format!("{table}.{name}");
                self.edits.push(FieldEdit { entity: self.entity, component, key, value });
            }
        }
    }
}

fn type_of(property: &Property) -> ValueType {
    match property.kind {
        PropertyType::Number => ValueType::Number,
        PropertyType::String => ValueType::Text,
        PropertyType::Boolean => ValueType::Bool,
        PropertyType::Vector => ValueType::Tuple(Box::new(ValueType::Number), 3),
        PropertyType::Entity | PropertyType::List | PropertyType::Map => ValueType::Any,
    }
}

impl FieldEdit {
    fn name(&self) -> String {
        format!("{}.{}", self.component.name(), self.key)
    }

    fn apply(&self, world: &mut World) -> Result<(), Failure> {
        let mut written = match self.key.split_once('.') {
            Some((table, name)) => json!({"type": self.component.name(), table: {name: self.value}}),
            None => json!({"type": self.component.name(), &self.key: self.value}),
        };
        if let Some(problem) = check(&Override::value_type(), &mut written).problems.pop() {
            return Err(Failure::new(problem.message));
        }
        let fields = Override::from_value(&written).map_err(Failure::new)?;
        Ok(voxcade_sim::dev::edit(world, self.entity, fields)?)
    }

    /// Writes it into the first of the source folders that defines the prefab, and says into which file.
    fn save(&self, prefab: &str, sources: &[PathBuf]) -> Result<String, Failure> {
        let mut reply = Value::Null;
        for folder in sources {
            reply = self.run_voxbake_set(prefab, folder)?;
            if let Some(file) = reply["files"][0].as_str() {
                return Ok(file.to_owned());
            }
        }
        Err(Failure::new(reply["diagnostics"][0]["message"].as_str().unwrap_or("voxbake failed")))
    }

    fn run_voxbake_set(&self, prefab: &str, folder: &Path) -> Result<Value, Failure> {
        let voxbake = voxcade_files::program("voxbake");
        let value = tidy(&self.value).to_string();
        let output = voxcade_files::console::hide(&mut Command::new(&voxbake))
            .args(["set", "--json", "--dir"])
            .arg(folder)
            .args(["--", prefab, self.component.name(), &self.key, &value])
            .output()
            .map_err(|cause| Failure::in_file(&voxbake, format!("cannot run it: {cause}")))?;
        Ok(serde_json::from_slice(&output.stdout).unwrap_or_default())
    }
}
