//! A widget for each type of value. Each function says whether the value was changed.
//!
//! Internal to Voxcade: this API may change in any release.

#![allow(missing_docs)]

use egui::containers::menu::{MenuButton, MenuConfig, SubMenuButton, is_in_menu};
use egui::{ComboBox, DragValue, Label, PopupCloseBehavior, Slider, SliderClamping, TextEdit, Ui};
use serde_json::Value;
use voxcade_defs::{Color, ComponentKind, Field, MAX_NUMBER, RecordInfo, ValueType, tidy};
use voxcade_sim::Content;

const LABEL_WIDTH: f32 = 104.0;
const TEXT_WIDTH: f32 = 150.0;
/// A longer list of choices can be searched.
const LONGEST_PLAIN_LIST: usize = 16;

#[derive(Clone, Copy)]
pub struct ValueWidget<'a> {
    pub content: &'a Content,
    /// Of every number in the value.
    pub range: Option<[f64; 2]>,
}

#[derive(PartialEq)]
pub enum Room {
    WholeRow,
    /// Too little for a slider.
    Shared,
}

/// What to do about the fields that a record leaves out.
enum MissingFields {
    ShowDefaults,
    Hide,
}

/// A widget with a label.
pub fn row(ui: &mut Ui, label: &str, doc: &str, widget: impl FnOnce(&mut Ui) -> bool) -> bool {
    let contents = |ui: &mut Ui| {
        let label = ui.add(Label::new(label).truncate()).on_hover_text(doc);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        widget(ui)
    };
    ui.push_id(label, |ui| ui.horizontal(contents).inner).inner
}

fn choice<'a>(ui: &mut Ui, value: &mut Value, words: impl Iterator<Item = &'a str>) -> bool {
    let before = value.clone();
    let words: Vec<&str> = words.collect();
    let combo_box = ComboBox::from_id_salt("choice")
        .selected_text(before.as_str().unwrap_or_default())
        .width(TEXT_WIDTH)
        .truncate()
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    combo_box.show_ui(ui, |ui| {
        let filter = if words.len() > LONGEST_PLAIN_LIST { search_field(ui) } else { String::new() };
        for word in words.into_iter().filter(|word| word.contains(filter.trim())) {
            let label = if word.is_empty() { "none" } else { word };
            if ui.selectable_value(value, word.into(), label).clicked() {
                ui.close();
            }
        }
    });
    *value != before
}

/// A field at the top of a popup that has the keyboard, and what has been typed into it since that opened.
fn search_field(ui: &mut Ui) -> String {
    let id = ui.scope_id().with("search");
    let pass = ui.ctx().cumulative_pass_nr();
    let last: Option<(u64, String)> = ui.data(|data| data.get_temp(id));
    let mut typed = last.filter(|(seen, _)| seen + 1 >= pass).map(|(_, typed)| typed).unwrap_or_default();
    ui.add(TextEdit::singleline(&mut typed).hint_text("Search").desired_width(TEXT_WIDTH)).request_focus();
    ui.data_mut(|data| data.insert_temp(id, (pass, typed.clone())));
    typed
}

fn color(ui: &mut Ui, value: &mut Value) -> bool {
    let mut color = Color::from_value(value).unwrap_or_default();
    let response = ui.color_edit_button_srgba_unmultiplied(&mut color.0);
    *value = color.to_value();
    response.changed()
}

/// Lists and records open in a popup, which can nest as deep as they do.
fn popup(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
    let mut changed = false;
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    if is_in_menu(ui) {
        SubMenuButton::new(title).config(config).ui(ui, |ui| changed = contents(ui));
    } else {
        MenuButton::new(title).config(config).ui(ui, |ui| changed = contents(ui));
    }
    changed
}

impl ValueWidget<'_> {
    pub fn show(self, ui: &mut Ui, value_type: &ValueType, value: &mut Value) -> bool {
        match (value_type, &mut *value) {
            (ValueType::Optional(inner), _) => self.optional(ui, inner, value),
            (ValueType::Whole | ValueType::Number, _) => self.number(ui, value_type, Room::WholeRow, value),
            (ValueType::Color, _) => color(ui, value),
            (ValueType::Reference(kind), _) => {
                let names = self.content.names(*kind).map(String::as_str);
                choice(ui, value, [""].into_iter().chain(names))
            }
            (ValueType::Choice(words), _) => choice(ui, value, words.iter().map(|(word, _)| *word)),
            (ValueType::ComponentType, _) => {
                choice(ui, value, ComponentKind::ALL.iter().map(|kind| kind.name()))
            }
            (ValueType::Tuple(inner, _), Value::Array(items)) => self.tuple(ui, inner, items),
            (ValueType::List(inner), Value::Array(items)) => self.list(ui, inner, items),
            (ValueType::Record(record), _) => self.record(ui, record(), MissingFields::ShowDefaults, value),
            (ValueType::Component, _) => self.component(ui, value),
            (_, Value::Bool(flag)) => ui.checkbox(flag, "").changed(),
            (ValueType::Text, Value::String(text)) => {
                ui.add(TextEdit::singleline(text).desired_width(TEXT_WIDTH)).changed()
            }
            _ => {
                ui.add(Label::new(tidy(value).to_string()).truncate());
                false
            }
        }
    }

    fn optional(self, ui: &mut Ui, value_type: &ValueType, value: &mut Value) -> bool {
        let mut is_set = !value.is_null();
        if ui.checkbox(&mut is_set, "").changed() {
            *value = if is_set { self.initial_value(value_type) } else { Value::Null };
            return true;
        }
        is_set && self.show(ui, value_type, value)
    }

    pub fn initial_value(self, value_type: &ValueType) -> Value {
        match value_type {
            ValueType::Whole | ValueType::Number => {
                let [low, _] = self.range.unwrap_or_default();
                Value::from(low.max(0.0).ceil() as u64)
            }
            ValueType::Tuple(inner, length) => vec![self.initial_value(inner); *length].into(),
            ValueType::Color => Color::default().to_value(),
            ValueType::Choice(words) => words[0].0.into(),
            ValueType::Bool => true.into(),
            _ => "".into(),
        }
    }

    pub fn number(self, ui: &mut Ui, value_type: &ValueType, room: Room, value: &mut Value) -> bool {
        let is_whole = matches!(value_type, ValueType::Whole);
        let lowest = if is_whole { 0.0 } else { -MAX_NUMBER };
        let [low, high] = self.range.unwrap_or([lowest, MAX_NUMBER]);
        let decimals = if is_whole { 0 } else { 3 };
        let mut number = value.as_f64().unwrap_or_default();
        let response = if self.range.is_some() && room == Room::WholeRow {
            let slider = Slider::new(&mut number, low..=high)
                .logarithmic(low >= 0.0 && high > 16.0)
                .smallest_positive(if is_whole { 1.0 } else { 0.01 })
                .clamping(SliderClamping::Edits)
                .max_decimals(decimals);
            ui.add(slider)
        } else {
            let drag = DragValue::new(&mut number)
                .range(low..=high)
                .clamp_existing_to_range(false)
                .speed(if is_whole { 0.2 } else { 0.05 })
                .max_decimals(decimals);
            ui.add(drag)
        };
        if response.changed() {
            *value = if is_whole { Value::from(number as u64) } else { Value::from(number) };
        }
        response.changed()
    }

    fn tuple(self, ui: &mut Ui, value_type: &ValueType, items: &mut [Value]) -> bool {
        let mut changed = false;
        for item in items {
            changed |= self.number(ui, value_type, Room::Shared, item);
        }
        changed
    }

    fn list(self, ui: &mut Ui, value_type: &ValueType, items: &mut [Value]) -> bool {
        if items.is_empty() {
            ui.weak("none");
            return false;
        }
        popup(ui, &format!("{} listed", items.len()), |ui| {
            let mut changed = false;
            for (index, item) in items.iter_mut().enumerate() {
                let label = match item["name"].as_str() {
                    Some(name) => name.to_owned(),
                    None => (index + 1).to_string(),
                };
                changed |= row(ui, &label, "", |ui| self.show(ui, value_type, item));
            }
            changed
        })
    }

    fn component(self, ui: &mut Ui, value: &mut Value) -> bool {
        let Some(kind) = value["type"].as_str().and_then(ComponentKind::parse) else { return false };
        ui.label(kind.name());
        self.record(ui, kind.record_info(), MissingFields::Hide, value)
    }

    fn record(self, ui: &mut Ui, record: &RecordInfo, missing: MissingFields, value: &mut Value) -> bool {
        popup(ui, "fields", |ui| {
            let mut changed = false;
            for field in record.authored() {
                let mut field_value = match (value.get(field.key), &missing) {
                    (Some(written), _) => written.clone(),
                    (None, MissingFields::ShowDefaults) => (field.default)(),
                    (None, MissingFields::Hide) => continue,
                };
                let widget = Self { range: field.range, ..self };
                if row(ui, field.key, field.doc, |ui| widget.show(ui, &field.value_type, &mut field_value)) {
                    value[field.key] = field_value;
                    changed = true;
                }
            }
            changed
        })
    }
}
