//! Values as JSON spells them.

use foldhash::HashSet;
use serde_json::Value;
use voxcade_defs::{Color, Map};
use voxcade_pack::{FieldType, TableSlot};

use super::{Given, Values, WRONG};
use crate::tables::column::Column;
use crate::tables::header::{EXTENDS, nearly};
use crate::tables::place::Place;

impl Values<'_> {
    /// Unlike a value that is left out, an empty one is not inherited.
    pub fn json(&mut self, column: &Column, place: &Place, value: &Value) -> Given {
        let field = column.field;
        let field_type = &field.field_type;
        let is_string = *field_type == FieldType::String;
        Given::Value(match (field_type, value) {
            (_, Value::Null) if field.optional => TableSlot::NULL,
            (_, Value::Null) => return Given::Nothing,
            (_, Value::String(text)) if text.is_empty() && !is_string => {
                return self.json(column, place, &Value::Null);
            }
            (_, Value::String(text)) if text.is_empty() => self.explicitly_empty(column, place),
            (_, Value::String(text)) if field_type.is_text() => self.text(column, place, text),
            (_, Value::Number(number)) if field_type.is_int() || *field_type == FieldType::Float => {
                self.number(column, place, number.as_f64().unwrap_or_default())
            }
            (FieldType::Bool, Value::Bool(flag)) => TableSlot::bool(*flag),
            (FieldType::Color, Value::String(text)) if let Some(color) = Color::parse(text) => {
                TableSlot::color(color.0)
            }
            (FieldType::Vector { size }, Value::Array(items))
                if items.len() == *size && items.iter().all(Value::is_number) =>
            {
                let numbers = items.iter().filter_map(Value::as_f64);
                let numbers: Vec<_> = numbers.map(|number| self.number(column, place, number)).collect();
                self.add_items(&numbers)
            }
            (FieldType::List { .. }, Value::Array(items)) if items.is_empty() => {
                self.explicitly_empty(column, place)
            }
            (FieldType::List { .. }, Value::Array(items)) => self.json_list(column, place, items),
            (FieldType::Record { .. }, Value::Object(fields)) => {
                return Given::Fields(self.json_fields(column, place, fields));
            }
            _ => {
                let found = match value {
                    Value::Array(items) => format!("a list of {}", items.len()),
                    Value::Object(_) => "an object".to_owned(),
                    other => other.to_string(),
                };
                self.must_be(
                    column,
                    place,
                    &column.wanted(),
                    &found,
                    format!("write it as in `{}`", column.example()),
                )
            }
        })
    }

    fn json_list(&mut self, column: &Column, place: &Place, items: &[Value]) -> TableSlot {
        let item_column = &column.inner[0];
        let mut slots = Vec::new();
        for (index, item) in items.iter().enumerate() {
            if self.is_full() {
                return WRONG;
            }
            let place = place.within(|pointer| pointer.index(index));
            let given = self.json(item_column, &place, item);
            slots.push(self.complete_within(item_column, &place, given));
        }
        self.list(column, place, &slots)
    }

    /// What an object gives for each field of a row or a record.
    pub fn json_fields(&mut self, record: &Column, place: &Place, object: &Map) -> Vec<Given> {
        let mut fields = Vec::with_capacity(record.inner.len());
        let mut known_keys = 0;
        for column in &record.inner {
            let name = &column.field.name;
            let Some(value) = object.get(name) else {
                fields.push(Given::Nothing);
                continue;
            };
            known_keys += 1;
            fields.push(self.json(column, &place.within(|pointer| pointer.key(name)), value));
        }
        if known_keys < object.len() {
            self.check_stray_keys(record, place, object);
        }
        fields
    }

    /// As with the columns of a sheet, a row's other keys are notes. A record has no such use for them.
    fn check_stray_keys(&mut self, record: &Column, place: &Place, object: &Map) {
        let is_row = record.header.is_empty();
        let names = || record.inner.iter().map(|column| &*column.field.name).chain(is_row.then_some(EXTENDS));
        let known: HashSet<&str> = names().collect();
        for key in object.keys().filter(|key| !known.contains(key.as_str())) {
            let place = place.within(|pointer| pointer.key(key));
            if !is_row {
                let message = format!("{} has no field `{key}`", record.subject());
                let help = self.advise_field(record, key);
                self.places.error(&place, message, help);
            } else if self.stray_keys.insert(key.clone())
                && self.adviser.can_compare(record.inner.len())
                && let Some(field) = nearly(key, names())
            {
                let message = format!("the key `{key}` is ignored, because the table has no such field");
                self.places.warning(
                    &place,
                    message,
                    format!("did you mean `{field}`? If it is a note, call it `#{key}`"),
                );
            }
        }
    }
}
