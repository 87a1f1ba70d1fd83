//! Descriptions of declared types.

use serde_json::Value;
use voxcade_pack::Kind;

/// The largest number that a definition may hold where no other range is stated.
pub const MAX_NUMBER: f64 = 1e6;

/// What a value looks like in JSON.
#[derive(Clone, Debug)]
pub enum ValueType {
    Bool,
    /// A whole number from 0 up.
    Whole,
    Number,
    Text,
    /// `#rrggbb` or `#rrggbbaa`.
    Color,
    /// The name of an asset or a definition.
    Reference(Kind),
    /// One of some words, each with its meaning.
    Choice(&'static [(&'static str, &'static str)]),
    /// A value, or `null`.
    Optional(Box<ValueType>),
    /// The first if it is written as text, and else the second.
    TextOr(Box<ValueType>, Box<ValueType>),
    /// Any number of values.
    List(Box<ValueType>),
    /// Exactly so many values.
    Tuple(Box<ValueType>, usize),
    /// Values under names that the author chooses.
    Table(Box<ValueType>),
    /// An object with declared fields.
    Record(fn() -> &'static RecordInfo),
    /// An object with the `type` of a component and some of its fields.
    Component,
    ComponentType,
    /// Any JSON.
    Any,
}

impl ValueType {
    /// How many numbers with fractions it is, if it is nothing else.
    pub fn float_count(&self) -> Option<usize> {
        match self {
            Self::Number => Some(1),
            Self::Tuple(inner, length) if matches!(**inner, Self::Number) => Some(*length),
            _ => None,
        }
    }

    /// Whether it is three numbers, which scripts see as a vector.
    pub fn is_vector(&self) -> bool {
        self.float_count() == Some(3)
    }
}

/// A declared struct.
#[derive(Debug)]
pub struct RecordInfo {
    pub name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its fields, in declared order.
    pub fields: Vec<FieldInfo>,
}

impl RecordInfo {
    /// The fields that definitions can set.
    pub fn authored(&self) -> impl Iterator<Item = &FieldInfo> + Clone {
        self.fields.iter().filter(|field| !field.state)
    }
}

/// A sort of name that lives inside a model or a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Label {
    /// An animation clip of a model or a sprite.
    Clip,
    /// An attachment point of a model.
    Attachment,
    /// A state of a state machine.
    State,
    /// An entity, or a part of a model.
    Entity,
    /// An action or an axis.
    Action,
    /// A key, or a button of a gamepad.
    Key,
    /// Something that the HUD can show.
    Value,
}

/// A field of a declared struct. The `Record` macro describes the flags.
#[derive(Debug)]
pub struct FieldInfo {
    pub key: &'static str,
    pub doc: &'static str,
    pub value_type: ValueType,
    pub default: fn() -> Value,
    pub range: Option<[f64; 2]>,
    pub most: Option<usize>,
    pub names: Option<Label>,
    pub declares: Option<Label>,
    pub required: bool,
    pub state: bool,
    pub kept: bool,
    pub verb: bool,
}

impl FieldInfo {
    /// A field with no range and no flags.
    pub fn new(key: &'static str, doc: &'static str, value_type: ValueType, default: fn() -> Value) -> Self {
        Self {
            key,
            doc,
            value_type,
            default,
            range: None,
            most: None,
            names: None,
            declares: None,
            required: false,
            state: false,
            kept: false,
            verb: false,
        }
    }

    /// The default as an author would write it, unless it is empty.
    pub(crate) fn shown_default(&self) -> Option<Value> {
        let default = tidy(&(self.default)());
        let is_empty = match &default {
            Value::Null => true,
            Value::String(text) => text.is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            Value::Bool(_) | Value::Number(_) => false,
        };
        if is_empty { None } else { Some(default) }
    }
}

/// A value as an author would write it: 0.1 and 2, not 0.10000000149 and 2.0.
pub fn tidy(value: &Value) -> Value {
    match value {
        Value::Number(number) if number.is_f64() => {
            let single = number.as_f64().unwrap_or_default() as f32;
            single.to_string().parse().unwrap_or_else(|_| value.clone())
        }
        Value::Array(items) => items.iter().map(tidy).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (key.clone(), tidy(value))).collect(),
        _ => value.clone(),
    }
}
