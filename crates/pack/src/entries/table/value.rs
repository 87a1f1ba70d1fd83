//! The values of a table, borrowed from its entry.

use serde::{Serialize, Serializer};

use super::schema::{FieldType, TableField};
use super::slot::TableSlot;

/// What slots point at. It has been checked against them.
#[derive(Clone, Copy, Debug)]
pub struct Heap<'a> {
    pub items: &'a [TableSlot],
    pub text: &'a str,
}

/// The value of one field. It serialises as `voxbake export` writes it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum TableValue<'a> {
    /// An optional field without a value.
    Null,
    /// A `bool`.
    Bool(bool),
    /// An `int`, or a `ref` to a row whose key is one.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`, an enum's word, the key of a row or the full name of an asset.
    Text(&'a str),
    /// sRGB red, green and blue, then opacity.
    Color([u8; 4]),
    /// A `vector`, whose items are floats.
    Vector(TableList<'a>),
    /// A `list`.
    List(TableList<'a>),
    /// A `record`.
    Record(TableRow<'a>),
}

/// The items of a list or a vector.
#[derive(Clone, Copy, Debug)]
pub struct TableList<'a> {
    item_type: &'a FieldType,
    slots: &'a [TableSlot],
    heap: Heap<'a>,
}

/// A row, or a record within one.
#[derive(Clone, Copy, Debug)]
pub struct TableRow<'a> {
    pub(super) fields: &'a [TableField],
    pub(super) slots: &'a [TableSlot],
    pub(super) heap: Heap<'a>,
}

impl<'a> Heap<'a> {
    fn value(self, field_type: &'a FieldType, slot: TableSlot) -> TableValue<'a> {
        let items = || &self.items[slot.to_span()];
        let list = |item_type| TableList { item_type, slots: items(), heap: self };
        match field_type {
            _ if slot == TableSlot::NULL => TableValue::Null,
            FieldType::Bool => TableValue::Bool(slot.to_int() != 0),
            FieldType::Float => TableValue::Float(slot.to_float()),
            FieldType::Color => TableValue::Color(slot.to_color()),
            FieldType::Vector { .. } => TableValue::Vector(list(&FieldType::Float)),
            FieldType::List { of } => TableValue::List(list(&of.field_type)),
            FieldType::Record { fields } => {
                TableValue::Record(TableRow { fields, slots: items(), heap: self })
            }
            _ if field_type.is_int() => TableValue::Int(slot.to_int()),
            _ => TableValue::Text(&self.text[slot.to_span()]),
        }
    }
}

impl<'a> TableValue<'a> {
    /// It, if it is [`Self::Text`].
    pub fn as_str(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// It, if it is [`Self::Int`].
    pub fn as_i64(self) -> Option<i64> {
        if let Self::Int(number) = self { Some(number) } else { None }
    }

    /// It, if it is a number of either sort.
    pub fn as_f64(self) -> Option<f64> {
        match self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    /// It, if it is [`Self::Bool`].
    pub fn as_bool(self) -> Option<bool> {
        if let Self::Bool(flag) = self { Some(flag) } else { None }
    }
}

/// Text as it is, a colour as `#rrggbb` or `#rrggbbaa`, and all else as JSON.
impl std::fmt::Display for TableValue<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Text(text) => f.write_str(text),
            Self::Color([red, green, blue, u8::MAX]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
            Self::Color(color) => write!(f, "#{:08x}", u32::from_be_bytes(color)),
            _ => f.write_str(&serde_json::to_string(self).map_err(|_| std::fmt::Error)?),
        }
    }
}

impl<'a> TableList<'a> {
    /// Its items, in order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = TableValue<'a>> {
        self.slots.iter().map(move |&slot| self.heap.value(self.item_type, slot))
    }
}

impl<'a> TableRow<'a> {
    /// The value of a field, if there is one of that name.
    pub fn get(self, field: &str) -> Option<TableValue<'a>> {
        Some(self.at(self.fields.iter().position(|own| own.name == field)?))
    }

    /// The name and the value of each field, in declared order.
    pub fn iter(self) -> impl ExactSizeIterator<Item = (&'a str, TableValue<'a>)> {
        self.fields.iter().enumerate().map(move |(index, field)| (&*field.name, self.at(index)))
    }

    pub(super) fn at(self, index: usize) -> TableValue<'a> {
        self.heap.value(&self.fields[index].field_type, self.slots[index])
    }
}

impl Serialize for TableValue<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_none(),
            Self::Bool(flag) => serializer.serialize_bool(flag),
            Self::Int(number) => serializer.serialize_i64(number),
            Self::Float(number) => serializer.serialize_f64(number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Color(_) => serializer.collect_str(self),
            Self::Vector(list) | Self::List(list) => serializer.collect_seq(list.iter()),
            Self::Record(record) => record.serialize(serializer),
        }
    }
}

impl Serialize for TableRow<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}
