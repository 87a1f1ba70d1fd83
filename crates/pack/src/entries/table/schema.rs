//! What the rows of a table are made of.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The fields of a table's rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableSchema {
    /// The index of the field that names each row.
    pub key: usize,
    /// In declared order.
    pub fields: Vec<TableField>,
}

/// A field of a row or of a record, or the items of a list. Its checks held when it was baked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TableField {
    /// Empty for the items of a list.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// What it holds.
    #[serde(flatten)]
    pub field_type: FieldType,
    /// Whether it can be null.
    #[serde(default, skip_serializing_if = "is_false")]
    pub optional: bool,
    /// Whether text or a list may not be empty.
    #[serde(default, skip_serializing_if = "is_false")]
    pub required: bool,
    /// Whether no two rows have the same value. For a list, whether no item is in it twice.
    #[serde(default, skip_serializing_if = "is_false")]
    pub unique: bool,
    /// The least that a number can be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    /// The most that a number can be.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// A regular expression that text matches as a whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pattern: Option<String>,
    /// What an empty cell stood for, as it was declared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub default: Option<Value>,
}

/// What a field holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[non_exhaustive]
pub enum FieldType {
    /// Text.
    #[default]
    String,
    /// A whole number that a 64-bit float holds exactly.
    Int,
    /// A finite number.
    Float,
    /// True or false.
    Bool,
    /// One of some words.
    Enum {
        /// In declared order.
        values: Vec<String>,
    },
    /// sRGB with opacity.
    Color,
    /// A few floats.
    Vector {
        /// From 2 to 4.
        size: usize,
    },
    /// Any number of values.
    List {
        /// What each is.
        of: Box<TableField>,
    },
    /// Fields within a field.
    Record {
        /// In declared order.
        fields: Vec<TableField>,
    },
    /// The key of a row.
    Ref {
        /// The full name of that row's table.
        table: String,
        /// Whether that table's keys are whole numbers, and not text.
        #[serde(default, skip_serializing_if = "is_false")]
        int_key: bool,
    },
    /// The full name of an asset or a definition.
    Asset {
        /// Its [`Kind::name`](crate::Kind::name).
        kind: String,
    },
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl TableSchema {
    /// `key` is an index into `fields`.
    pub fn new(key: usize, fields: Vec<TableField>) -> Self {
        Self { key, fields }
    }

    /// The field that names each row.
    pub fn key_field(&self) -> &TableField {
        &self.fields[self.key]
    }
}

impl TableField {
    /// A field with no checks.
    pub fn new(name: impl Into<String>, field_type: FieldType) -> Self {
        Self { name: name.into(), field_type, ..Self::default() }
    }
}

impl FieldType {
    /// Whether its values are [`TableValue::Int`](crate::TableValue::Int).
    pub fn is_int(&self) -> bool {
        matches!(self, Self::Int | Self::Ref { int_key: true, .. })
    }

    /// Whether its values are [`TableValue::Text`](crate::TableValue::Text).
    pub fn is_text(&self) -> bool {
        matches!(
            self,
            Self::String | Self::Enum { .. } | Self::Asset { .. } | Self::Ref { int_key: false, .. }
        )
    }
}
