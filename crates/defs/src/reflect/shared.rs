//! Large values that many entities hold and few change.

use std::sync::Arc;

use serde_json::Value;

use super::digest::Digest;
use super::field::{Field, Mismatch};
use super::value_type::ValueType;

/// A list that is copied by reference and hashed once.
#[derive(Clone, Debug)]
pub struct Shared<T> {
    items: Option<Arc<[T]>>,
    hash: u64,
}

impl<T> Shared<T> {
    /// A hash of the items, or 0 if there are none.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Self { items: None, hash: 0 }
    }
}

impl<T: Field> From<Vec<T>> for Shared<T> {
    fn from(items: Vec<T>) -> Self {
        let mut digest = Digest::default();
        items.digest(&mut digest);
        if items.is_empty() {
            Self::default()
        } else {
            Self { items: Some(items.into()), hash: digest.finish() }
        }
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.items.as_deref().unwrap_or_default()
    }
}

impl<T: Field> Field for Shared<T> {
    fn value_type() -> ValueType {
        Vec::<T>::value_type()
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Vec::from_value(value).map(Self::from)
    }

    fn to_value(&self) -> Value {
        self.iter().map(T::to_value).collect()
    }

    fn same(&self, other: &Self) -> bool {
        self.hash == other.hash
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(self.hash);
    }
}
