//! A widget for each shape of value.

use egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use serde_json::Value;
use voxcade_defs::{Color, ComponentKind, Field, MAX_NUMBER, RecordShape, Shape, tidy};
use voxcade_sim::Content;

const LABEL_WIDTH: f32 = 104.0;

#[derive(Clone, Copy)]
pub struct Editor<'a> {
    pub content: &'a Content,
    /// Of every number in the value.
    pub range: Option<[f64; 2]>,
}

/// A labelled widget, which says whether it changed its value.
pub fn row(ui: &mut Ui, label: &str, doc: &str, widget: impl FnOnce(&mut Ui) -> bool) -> bool {
    let line = |ui: &mut Ui| {
        let label = ui.add(egui::Label::new(label).truncate()).on_hover_text(doc);
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        widget(ui)
    };
    ui.push_id(label, |ui| ui.horizontal(line).inner).inner
}

fn choose<'a>(ui: &mut Ui, value: &mut Value, words: impl Iterator<Item = &'a str>) -> bool {
    let (before, shown) = (value.clone(), value.as_str().unwrap_or_default().to_owned());
    ComboBox::from_id_salt("choice").selected_text(shown).width(150.0).truncate().show_ui(ui, |ui| {
        words.for_each(|word| {
            _ = ui.selectable_value(value, word.into(), if word.is_empty() { "none" } else { word })
        })
    });
    *value != before
}

impl Editor<'_> {
    /// Shows `value`, and says whether it was changed.
    pub fn edit(self, ui: &mut Ui, shape: &Shape, value: &mut Value) -> bool {
        match (shape, &mut *value) {
            (Shape::Optional(inner), _) => {
                let mut is_set = !value.is_null();
                if ui.checkbox(&mut is_set, "").changed() {
                    *value = if is_set { self.first_value(inner) } else { Value::Null };
                    return true;
                }
                is_set && self.edit(ui, inner, value)
            }
            (Shape::Whole | Shape::Number, _) => self.number(ui, matches!(shape, Shape::Whole), true, value),
            (Shape::Color, _) => {
                let mut color = Color::from_value(value).unwrap_or_default();
                let changed = ui.color_edit_button_srgba_unmultiplied(&mut color.0).changed();
                *value = color.to_value();
                changed
            }
            (Shape::Reference(kind), _) => {
                choose(ui, value, [""].into_iter().chain(self.content.names(*kind).map(String::as_str)))
            }
            (Shape::Choice(words), _) => choose(ui, value, words.iter().map(|word| word.0)),
            (Shape::ComponentType, _) => choose(ui, value, ComponentKind::ALL.iter().map(|kind| kind.name())),
            (Shape::Tuple(inner, _), Value::Array(items)) => items.iter_mut().fold(false, |changed, item| {
                self.number(ui, matches!(**inner, Shape::Whole), false, item) | changed
            }),
            (Shape::List(inner), Value::Array(items)) => self.list(ui, inner, items),
            (Shape::Record(record), _) => self.record(ui, record(), true, value),
            (Shape::Component, _) => {
                value["type"].as_str().and_then(ComponentKind::parse).is_some_and(|kind| {
                    ui.label(kind.name());
                    self.record(ui, kind.record_shape(), false, value)
                })
            }
            (_, Value::Bool(flag)) => ui.checkbox(flag, "").changed(),
            (Shape::Text, Value::String(text)) => {
                ui.add(TextEdit::singleline(text).desired_width(150.0)).changed()
            }
            _ => {
                ui.add(egui::Label::new(tidy(value).to_string()).truncate());
                false
            }
        }
    }

    fn first_value(self, shape: &Shape) -> Value {
        match shape {
            Shape::Whole | Shape::Number => {
                (self.range.map_or(0.0, |range| range[0].max(0.0).ceil()) as u64).into()
            }
            Shape::Tuple(inner, length) => vec![self.first_value(inner); *length].into(),
            Shape::Color => Color::default().to_value(),
            _ => "".into(),
        }
    }

    fn number(self, ui: &mut Ui, is_whole: bool, has_room: bool, value: &mut Value) -> bool {
        let mut number = value.as_f64().unwrap_or_default();
        let [low, high] = self.range.unwrap_or([if is_whole { 0.0 } else { -MAX_NUMBER }, MAX_NUMBER]);
        let decimals = if is_whole { 0 } else { 3 };
        let response = if self.range.is_some() && has_room {
            let slider = Slider::new(&mut number, low..=high).logarithmic(low >= 0.0 && high > 16.0);
            ui.add(
                slider
                    .smallest_positive(if is_whole { 1.0 } else { 0.01 })
                    .clamping(SliderClamping::Edits)
                    .max_decimals(decimals),
            )
        } else {
            let drag = DragValue::new(&mut number).range(low..=high).clamp_existing_to_range(false);
            ui.add(drag.speed(if is_whole { 0.2 } else { 0.05 }).max_decimals(decimals))
        };
        if response.changed() {
            *value = if is_whole { (number as u64).into() } else { number.into() };
        }
        response.changed()
    }

    /// Lists and records open in a popup, which can nest as deep as they do.
    fn nested(ui: &mut Ui, title: String, contents: impl FnOnce(&mut Ui) -> bool) -> bool {
        let mut changed = false;
        let config = egui::containers::menu::MenuConfig::new()
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        if egui::containers::menu::is_in_menu(ui) {
            egui::containers::menu::SubMenuButton::new(title)
                .config(config)
                .ui(ui, |ui| changed = contents(ui));
        } else {
            egui::containers::menu::MenuButton::new(title).config(config).ui(ui, |ui| changed = contents(ui));
        }
        changed
    }

    fn list(self, ui: &mut Ui, shape: &Shape, items: &mut [Value]) -> bool {
        if items.is_empty() {
            ui.weak("none");
            return false;
        }
        Self::nested(ui, format!("{} listed", items.len()), |ui| {
            let edit = |changed, (item, place): (&mut Value, u32)| {
                let label = item["name"].as_str().map_or(place.to_string(), str::to_owned);
                row(ui, &label, "", |ui| self.edit(ui, shape, item)) | changed
            };
            items.iter_mut().zip(1..).fold(false, edit)
        })
    }

    /// A record leaves out the fields that have their default, which are shown if it `is_whole`.
    fn record(self, ui: &mut Ui, record: &RecordShape, is_whole: bool, value: &mut Value) -> bool {
        Self::nested(ui, "fields".to_owned(), |ui| {
            record.authored().fold(false, |changed, field| {
                let Some(mut own) = value.get(field.key).cloned().or_else(|| is_whole.then(field.default))
                else {
                    return changed;
                };
                let editor = Self { range: field.range, ..self };
                let is_changed = row(ui, field.key, field.doc, |ui| editor.edit(ui, &field.shape, &mut own));
                if is_changed {
                    value[field.key] = own;
                }
                changed | is_changed
            })
        })
    }
}
