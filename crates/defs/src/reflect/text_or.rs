//! Values that have a short form.

use serde_json::Value;

use super::digest::Digest;
use super::field::{Field, Mismatch};
use super::value_type::ValueType;

/// A value that is written either as text, or in a longer way such as a list or an object.
#[derive(Clone, Debug)]
pub enum TextOr<T, O> {
    Text(T),
    Other(Box<O>),
}

impl<T: Default, O> Default for TextOr<T, O> {
    fn default() -> Self {
        Self::Text(T::default())
    }
}

impl<T: Field, O: Field> Field for TextOr<T, O> {
    fn value_type() -> ValueType {
        ValueType::TextOr(Box::new(T::value_type()), Box::new(O::value_type()))
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        if value.is_string() {
            T::from_value(value).map(Self::Text)
        } else {
            O::from_value(value).map(|other| Self::Other(Box::new(other)))
        }
    }

    fn to_value(&self) -> Value {
        match self {
            Self::Text(text) => text.to_value(),
            Self::Other(other) => other.to_value(),
        }
    }

    fn same(&self, other: &Self) -> bool {
        self.to_value() == other.to_value()
    }

    fn digest(&self, digest: &mut Digest) {
        self.to_value().digest(digest);
    }
}
