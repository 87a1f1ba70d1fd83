//! The data that crosses between Rust and Luau.

use std::collections::BTreeMap;

use crate::error::DataError;

/// A Luau value that holds no code and no cycle.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Datum {
    /// `nil`.
    #[default]
    Nil,
    /// A boolean.
    Bool(bool),
    /// A number.
    Number(f64),
    /// A `vector`.
    Vector([f32; 3]),
    /// A string.
    Text(String),
    /// A `buffer`.
    Buffer(Vec<u8>),
    /// A table whose keys are 1, 2, 3 and so on, or that is empty.
    List(Vec<Datum>),
    /// A table whose keys are strings.
    Map(BTreeMap<String, Datum>),
}

impl Datum {
    /// About the least memory that a map takes: one node of its tree.
    pub const MAP_BYTES: usize = 640;

    /// The list or the map that a table's keys and values make.
    pub(crate) fn from_pairs(pairs: Vec<(Self, Self)>) -> Result<Self, DataError> {
        let count = pairs.len();
        let is_index = |number: f64| number.fract() == 0.0 && (1.0..=count as f64).contains(&number);
        let mut items = Vec::new();
        let mut fields = BTreeMap::new();
        for (key, value) in pairs {
            match key {
                Self::Text(key) if items.is_empty() => {
                    fields.insert(key, value);
                }
                Self::Number(index) if fields.is_empty() && is_index(index) => {
                    items.resize(count, Self::Nil);
                    items[index as usize - 1] = value;
                }
                _ => return Err(DataError::MixedKeys),
            }
        }
        Ok(if fields.is_empty() { Self::List(items) } else { Self::Map(fields) })
    }

    /// The fields of a table whose keys are strings. Nil and an empty table have none.
    pub fn into_fields(self) -> Option<BTreeMap<String, Self>> {
        match self {
            Self::Map(fields) => Some(fields),
            Self::List(items) if items.is_empty() => Some(BTreeMap::new()),
            Self::Nil => Some(BTreeMap::new()),
            _ => None,
        }
    }

    /// What Luau calls its type.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Nil => "nil",
            Self::Bool(_) => "boolean",
            Self::Number(_) => "number",
            Self::Vector(_) => "vector",
            Self::Text(_) => "string",
            Self::Buffer(_) => "buffer",
            Self::List(_) | Self::Map(_) => "table",
        }
    }
}

impl From<f64> for Datum {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Datum {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
