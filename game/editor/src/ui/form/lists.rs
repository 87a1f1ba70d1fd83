//! Values that hold other values: lists, tables and the records within them.

use egui::{RichText, Ui};
use serde_json::{Value, json};
use voxcade_defs::{FieldInfo, Step, ValueType};

use super::{Change, Form, Row, Rows};

impl Form<'_> {
    pub(super) fn nested(
        &mut self,
        ui: &mut Ui,
        value_type: &ValueType,
        range: Option<[f64; 2]>,
        value: &mut Value,
    ) -> bool {
        match (value_type, &mut *value) {
            (ValueType::Optional(inner) | ValueType::TextOr(_, inner), _) => {
                self.nested(ui, inner, range, value)
            }
            (ValueType::Record(record), _) => self.record(ui, record(), value, &Value::Null, Rows::default()),
            (ValueType::List(inner), Value::Array(items)) => self.list(ui, inner, range, items),
            (ValueType::Table(inner), Value::Object(entries)) => {
                let mut changed = false;
                entries.retain(|name, value| {
                    let row = Row { label: name, doc: "", range, is_own: true, can_remove: true };
                    let change = self.item(ui, Step::Key(name.clone()), &row, inner, value);
                    changed |= change != Change::None;
                    change != Change::Removed
                });
                changed
            }
            _ => {
                self.show_mistakes(ui);
                false
            }
        }
    }

    fn item(
        &mut self,
        ui: &mut Ui,
        step: Step,
        row: &Row,
        value_type: &ValueType,
        value: &mut Value,
    ) -> Change {
        let mut change = Change::None;
        self.within(ui, step, |form, ui| {
            change = form.row(ui, row, value_type, value);
            change != Change::None
        });
        change
    }

    fn list(
        &mut self,
        ui: &mut Ui,
        value_type: &ValueType,
        range: Option<[f64; 2]>,
        items: &mut Vec<Value>,
    ) -> bool {
        self.show_mistakes(ui);
        let mut changed = false;
        let mut removed = None;
        for (index, item) in items.iter_mut().enumerate() {
            let row = Row { label: &summary(index, item), doc: "", range, is_own: true, can_remove: true };
            match self.item(ui, Step::Index(index), &row, value_type, item) {
                Change::None => {}
                Change::Edited => changed = true,
                Change::Removed => removed = Some(index),
            }
        }
        if let Some(index) = removed {
            items.remove(index);
        }
        let added = self.add_button(ui, value_type, range, items);
        changed |= removed.is_some() || added.is_some();
        items.extend(added);
        changed
    }

    /// A new item starts as the last one that is like it.
    fn add_button(
        &self,
        ui: &mut Ui,
        value_type: &ValueType,
        range: Option<[f64; 2]>,
        items: &[Value],
    ) -> Option<Value> {
        let verbs: Vec<&FieldInfo> = match value_type {
            ValueType::Record(record) => record().authored().filter(|field| field.verb).collect(),
            _ => Vec::new(),
        };
        if verbs.is_empty() {
            let is_clicked = ui.button(RichText::new("+ item").weak()).clicked();
            return is_clicked
                .then(|| items.last().cloned().unwrap_or_else(|| self.new_item(value_type, range)));
        }
        let mut added = None;
        ui.menu_button(RichText::new("+ step").weak(), |ui| {
            for verb in verbs {
                if ui.button(verb.key).on_hover_text(verb.doc).clicked() {
                    let like = items.iter().rfind(|item| item.get(verb.key).is_some());
                    added = Some(like.cloned().unwrap_or_else(|| first_step(verb, self.first_value(verb))));
                }
            }
        });
        added
    }
}

fn first_step(verb: &FieldInfo, value: Value) -> Value {
    match verb.key {
        "wait" => json!({"wait": 0.25}),
        "repeat" => json!({"repeat": 3, "steps": [{"wait": 0.25}]}),
        key => json!({key: value}),
    }
}

/// What an item of a list is called: its number, and the field that says most about it.
fn summary(index: usize, item: &Value) -> String {
    let number = index + 1;
    let telling = ["name", "prefab", "to", "fire", "split", "wait", "repeat", "turn", "accelerate", "text"];
    match telling.into_iter().find_map(|key| Some((key, item.get(key)?))) {
        Some(("name" | "prefab" | "text", Value::String(text))) => format!("{number}. {text}"),
        Some((key, Value::String(text))) => format!("{number}. {key} {text}"),
        Some((key, value)) => format!("{number}. {key} {value}"),
        None => number.to_string(),
    }
}
