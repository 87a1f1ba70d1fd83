//! A definition as fields to edit, laid out from its declaration. What is written is bright, and what is
//! inherited is dim. Each function says whether it has changed the value.

mod components;
mod lists;

use egui::collapsing_header::CollapsingState;
use egui::{Button, Label, RichText, Ui};
use pipeline::AssetId;
use serde_json::{Value, json};
use voxcade_defs::{ComponentKind, FieldInfo, Kind, RecordInfo, Step, ValueType, tidy};
use voxcade_widgets::{Room, ValueWidget};

use super::style::{self, MISTAKE};
use crate::baked::{Baked, items};

const LABEL_WIDTH: f32 = 96.0;
/// What is left of a row for its buttons.
const BUTTONS_WIDTH: f32 = 30.0;

pub struct Form<'a> {
    baked: &'a Baked,
    /// The way to each within the top value, with its message.
    mistakes: Vec<(Vec<Step>, String)>,
    /// The way to the value that is being laid out.
    path: Vec<Step>,
    /// What the user has asked to see.
    pub opened: Option<AssetId>,
}

/// Which of a record's fields have a row although nothing sets them, and which never have one.
#[derive(Clone, Copy, Default)]
pub struct Rows<'a> {
    pub always: &'a [&'a str],
    pub never: &'a [&'a str],
}

fn is_nested(value_type: &ValueType) -> bool {
    match value_type {
        ValueType::Optional(inner) | ValueType::TextOr(_, inner) => is_nested(inner),
        _ => matches!(value_type, ValueType::List(_) | ValueType::Record(_) | ValueType::Table(_)),
    }
}

fn is_components(value_type: &ValueType) -> bool {
    matches!(value_type, ValueType::List(inner) if matches!(**inner, ValueType::Component))
}

fn remove_button(ui: &mut Ui, help: &str) -> bool {
    let button = ui.add(Button::new(RichText::new("×").weak()).frame(false));
    style::name(&button, help);
    button.on_hover_text(help).clicked()
}

impl<'a> Form<'a> {
    pub fn new(baked: &'a Baked, mistakes: Vec<(Vec<Step>, String)>) -> Self {
        Self { baked, mistakes, path: Vec::new(), opened: None }
    }

    pub fn record(
        &mut self,
        ui: &mut Ui,
        record: &RecordInfo,
        own: &mut Value,
        inherited: &Value,
        rows: Rows,
    ) -> bool {
        self.show_mistakes(ui);
        let mut changed = false;
        let mut others = Vec::new();
        let mut fields: Vec<_> = record.authored().filter(|field| !rows.never.contains(&field.key)).collect();
        fields.sort_by_key(|field| is_components(&field.value_type));
        for field in fields {
            let is_set = own.get(field.key).is_some() || inherited.get(field.key).is_some();
            if is_set || field.required || rows.always.contains(&field.key) {
                let step = Step::Key(field.key.to_owned());
                changed |=
                    self.within(ui, step, |form, ui| form.field(ui, field, own, &inherited[field.key]));
            } else {
                others.push(field);
            }
        }
        changed |= self.unknown_keys(ui, record, own);
        changed | self.more_fields(ui, &others, own)
    }

    fn within(&mut self, ui: &mut Ui, step: Step, show: impl FnOnce(&mut Self, &mut Ui) -> bool) -> bool {
        self.path.push(step.clone());
        let changed = ui.push_id(step, |ui| show(self, ui)).inner;
        self.path.pop();
        changed
    }

    fn has_mistake(&self) -> bool {
        self.mistakes.iter().any(|(path, _)| path.starts_with(&self.path))
    }

    /// Those of this very value.
    fn show_mistakes(&mut self, ui: &mut Ui) {
        for (_, message) in self.mistakes.iter().filter(|(path, _)| *path == self.path) {
            ui.add(Label::new(RichText::new(message).color(MISTAKE).small()).wrap());
        }
    }

    fn title(&self, text: &str, is_own: bool) -> RichText {
        match RichText::new(text) {
            text if self.has_mistake() => text.color(MISTAKE),
            text if is_own => text.strong(),
            text => text.weak(),
        }
    }

    /// A misspelt key can only be taken out.
    fn unknown_keys(&mut self, ui: &mut Ui, record: &RecordInfo, own: &mut Value) -> bool {
        let Some(fields) = own.as_object_mut() else { return false };
        let count = fields.len();
        fields.retain(|key, _| {
            let is_known = key == "type" || record.authored().any(|field| field.key == key);
            is_known
                || !self.within(ui, Step::Key(key.clone()), |form, ui| {
                    let row = ui.horizontal(|ui| {
                        ui.colored_label(MISTAKE, key);
                        remove_button(ui, &format!("Remove {key}"))
                    });
                    form.show_mistakes(ui);
                    row.inner
                })
        });
        fields.len() != count
    }

    fn more_fields(&self, ui: &mut Ui, fields: &[&FieldInfo], own: &mut Value) -> bool {
        let mut chosen = None;
        if !fields.is_empty() {
            ui.menu_button(RichText::new("+ field").weak(), |ui| {
                for &field in fields {
                    if ui.button(field.key).on_hover_text(field.doc).clicked() {
                        chosen = Some(field);
                    }
                }
            });
        }
        if let Some(field) = chosen {
            put(own, field.key, self.first_value(field));
        }
        chosen.is_some()
    }

    /// What a field is when it has just been added. A switch is added in order to be thrown.
    fn first_value(&self, field: &FieldInfo) -> Value {
        match (&field.value_type, (field.default)()) {
            (ValueType::Bool, Value::Bool(default)) => (!default).into(),
            (ValueType::Optional(inner), Value::Null) => self.new_item(inner, field.range),
            (ValueType::Record(_), _) => json!({}),
            (_, default) => tidy(&default),
        }
    }

    fn new_item(&self, value_type: &ValueType, range: Option<[f64; 2]>) -> Value {
        match value_type {
            ValueType::Record(record) => {
                let required = record().authored().filter(|field| field.required);
                required.map(|field| (field.key, tidy(&(field.default)()))).collect()
            }
            ValueType::List(_) => json!([]),
            ValueType::ComponentType => ComponentKind::AutoDestroy.name().into(),
            _ => ValueWidget { content: &self.baked.content, range }.initial_value(value_type),
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &FieldInfo, own: &mut Value, inherited: &Value) -> bool {
        let written = own.get(field.key).cloned();
        if is_components(&field.value_type) {
            let mut components = items(&written.unwrap_or_default()).to_vec();
            let changed = self.components(ui, &mut components, items(inherited));
            if changed && components.is_empty() {
                take_out(own, field.key);
            } else if changed {
                put(own, field.key, components.into());
            }
            return changed;
        }
        let is_own = written.is_some();
        let unwritten = || if inherited.is_null() { tidy(&(field.default)()) } else { inherited.clone() };
        let mut value = written.unwrap_or_else(unwritten);
        let row = Row {
            label: field.key,
            doc: field.doc,
            range: field.range,
            is_own,
            can_remove: is_own && !field.required,
        };
        match self.row(ui, &row, &field.value_type, &mut value) {
            Change::None => return false,
            Change::Edited => put(own, field.key, value),
            Change::Removed => take_out(own, field.key),
        }
        true
    }

    /// A label with a value beside it, or with a list or a record beneath it.
    fn row(&mut self, ui: &mut Ui, row: &Row, value_type: &ValueType, value: &mut Value) -> Change {
        let title = self.title(row.label, row.is_own);
        let remove_help = format!("Remove {}", row.label);
        let mut is_removed = false;
        let mut is_edited = false;
        if is_nested(value_type) && (value.is_array() || value.is_object()) {
            let state =
                CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with("open"), row.is_own);
            let header = state.show_header(ui, |ui| {
                ui.add(Label::new(title).truncate()).on_hover_text(row.doc);
                is_removed = row.can_remove && remove_button(ui, &remove_help);
            });
            header.body(|ui| is_edited = self.nested(ui, value_type, row.range, value));
        } else {
            ui.horizontal(|ui| {
                ui.allocate_ui([LABEL_WIDTH, ui.spacing().interact_size.y].into(), |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.add(Label::new(title).truncate()).on_hover_text(row.doc);
                });
                is_edited = self.leaf(ui, value_type, row.range, value);
                is_removed = row.can_remove && remove_button(ui, &remove_help);
            });
            self.show_mistakes(ui);
        }
        match (is_removed, is_edited) {
            (true, _) => Change::Removed,
            (_, true) => Change::Edited,
            _ => Change::None,
        }
    }

    fn leaf(
        &mut self,
        ui: &mut Ui,
        value_type: &ValueType,
        range: Option<[f64; 2]>,
        value: &mut Value,
    ) -> bool {
        let widget = ValueWidget { content: &self.baked.content, range };
        let changed = match (value_type, &mut *value) {
            (ValueType::Optional(inner), Value::Null) => {
                let is_clicked = ui.button("set").clicked();
                if is_clicked {
                    *value = self.new_item(inner, range);
                }
                is_clicked
            }
            (ValueType::Optional(inner) | ValueType::TextOr(inner, _), _) => {
                self.leaf(ui, inner, range, value)
            }
            (ValueType::Whole | ValueType::Number, _) => widget.number(ui, value_type, Room::Shared, value),
            (ValueType::Any, Value::Number(_)) => widget.number(ui, &ValueType::Number, Room::Shared, value),
            (ValueType::Text | ValueType::Any, Value::String(text)) => {
                let width = ui.available_width() - BUTTONS_WIDTH;
                let field = ui.add(style::lines(text).desired_width(width));
                if field.has_focus() && style::is_entered(ui) {
                    field.surrender_focus();
                }
                field.changed()
            }
            (&ValueType::Reference(kind), _) => {
                let changed = widget.show(ui, value_type, value);
                self.open_button(ui, kind, value.as_str().unwrap_or_default());
                changed
            }
            _ => widget.show(ui, value_type, value),
        };
        if changed {
            *value = tidy(value);
        }
        changed
    }

    fn open_button(&mut self, ui: &mut Ui, kind: Kind, name: &str) {
        if !name.is_empty() && matches!(kind, Kind::Prefab | Kind::Path | Kind::Pattern | Kind::Model) {
            let button = ui.add(Button::new(RichText::new("»").color(style::ACCENT)).frame(false));
            style::name(&button, &format!("Open {name}"));
            if button.on_hover_text(format!("Open this {kind}")).clicked() {
                self.opened = Some(self.baked.resolve(kind, name));
            }
        }
    }
}

struct Row<'a> {
    label: &'a str,
    doc: &'a str,
    range: Option<[f64; 2]>,
    /// Whether the value is written, and not inherited or the default.
    is_own: bool,
    can_remove: bool,
}

#[derive(PartialEq)]
enum Change {
    None,
    Edited,
    Removed,
}

fn put(object: &mut Value, key: &str, value: Value) {
    if !object.is_object() {
        *object = json!({});
    }
    object[key] = value;
}

fn take_out(object: &mut Value, key: &str) {
    if let Some(fields) = object.as_object_mut() {
        fields.remove(key);
    }
}
