//! The traits of declared types, and the plain types that they are built from.

use std::any::Any;
use std::collections::BTreeMap;
use std::convert::identity;

use glam::Vec3;
use serde_json::Value;
use voxcade_pack::name_hash;

use super::digest::Digest;
use super::value_type::{RecordInfo, ValueType};

/// The fields of a JSON object, in sorted order.
pub type Map = serde_json::Map<String, Value>;

/// A value that does not fit its type.
#[derive(Debug, thiserror::Error)]
#[error("`{}` {cause}", path.join("."))]
pub struct Mismatch {
    path: Vec<String>,
    cause: &'static str,
}

impl Mismatch {
    /// A mismatch whose `cause` goes on from the field's name: "must be a number".
    pub fn new(cause: &'static str) -> Self {
        Self { path: Vec::new(), cause }
    }

    /// The same, as seen from the object that holds it under `key`.
    pub fn within(mut self, key: &str) -> Self {
        self.path.insert(0, key.to_owned());
        self
    }
}

/// A type that a declared field can have.
pub trait Field: Clone + Any {
    /// What it looks like in JSON.
    fn value_type() -> ValueType;
    /// Reads it. Ranges are not checked here, but no number that comes through is infinite.
    fn from_value(value: &Value) -> Result<Self, Mismatch>;
    /// Writes it, so that reading gives the same bits. Records leave out fields that have their default.
    fn to_value(&self) -> Value;
    /// Whether the two have the same bits.
    fn same(&self, other: &Self) -> bool;
    /// Adds it to a state hash. Records leave out fields that have their default.
    fn digest(&self, digest: &mut Digest);

    /// Its numbers in place, if it is one or a few `f32`s.
    fn floats(&mut self) -> &mut [f32] {
        let any: &mut dyn Any = self;
        if any.is::<Vec3>() {
            return any.downcast_mut::<Vec3>().map_or(&mut [], |vector| AsMut::<[f32; 3]>::as_mut(vector));
        } else if any.is::<[f32; 2]>() {
            return any.downcast_mut::<[f32; 2]>().map_or(&mut [], |pair| pair);
        }
        any.downcast_mut::<f32>().map_or(&mut [], std::slice::from_mut)
    }
}

/// A declared struct.
pub trait Record: Field + Default {
    fn record_info() -> &'static RecordInfo;
    /// One field, by its JSON key.
    fn get(&self, key: &str) -> Option<Value>;
    /// The [`Field::floats`] of one field, by its JSON key.
    fn floats_of(&mut self, key: &str) -> &mut [f32];
    /// Sets one field, by its JSON key.
    fn set(&mut self, key: &str, value: &Value) -> Result<(), Mismatch>;

    /// Sets the given fields and leaves the others.
    fn patch(&mut self, fields: &Map) -> Result<(), Mismatch> {
        fields.iter().try_for_each(|(key, value)| self.set(key, value))
    }
}

/// A declared enum.
pub trait Choice: Copy + PartialEq + 'static {
    const ALL: &[Self];
    /// The word and the meaning of each.
    const WORDS: &[(&str, &str)];

    /// How definitions write it.
    fn word(self) -> &'static str {
        let index = Self::ALL.iter().position(|&variant| variant == self);
        index.map_or("", |index| Self::WORDS[index].0)
    }
}

impl<T: Choice> Field for T {
    fn value_type() -> ValueType {
        ValueType::Choice(T::WORDS)
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        T::ALL
            .iter()
            .copied()
            .find(|variant| value == variant.word())
            .ok_or_else(|| Mismatch::new("is not a known choice"))
    }

    fn to_value(&self) -> Value {
        self.word().into()
    }

    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(name_hash(self.word()));
    }
}

/// Implements [`Field`] for types that are compared and hashed by their bits.
macro_rules! scalars {
    ($($type:ty { value_type: $value_type:ident, cause: $cause:literal, read: $read:expr, bits: $bits:expr })*) => {$(
        impl Field for $type {
            fn value_type() -> ValueType {
                ValueType::$value_type
            }

            fn from_value(value: &Value) -> Result<Self, Mismatch> {
                $read(value).ok_or_else(|| Mismatch::new($cause))
            }

            fn to_value(&self) -> Value {
                (*self).into()
            }

            #[inline]
            fn same(&self, other: &Self) -> bool {
                $bits(*self) == $bits(*other)
            }

            #[inline]
            fn digest(&self, digest: &mut Digest) {
                digest.add($bits(*self).into());
            }
        }
    )*};
}

scalars! {
    bool { value_type: Bool, cause: "must be true or false", read: Value::as_bool, bits: u8::from }
    u32 { value_type: Whole, cause: "must be a whole number", read: read_u32, bits: u64::from }
    u64 { value_type: Whole, cause: "must be a whole number", read: Value::as_u64, bits: identity::<u64> }
    f32 { value_type: Number, cause: "must be a finite number", read: read_f32, bits: f32::to_bits }
    f64 { value_type: Number, cause: "must be a number", read: Value::as_f64, bits: f64::to_bits }
}

fn read_u32(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

fn read_f32(value: &Value) -> Option<f32> {
    let number = value.as_f64()? as f32;
    (number.abs() <= 1e12).then_some(number)
}

/// Implements [`Field`] for a type through another that it converts to and from.
macro_rules! field_through {
    ($type:ty, $stored:ty, $store:expr, $load:expr) => {
        impl Field for $type {
            fn value_type() -> ValueType {
                <$stored>::value_type()
            }

            fn from_value(value: &Value) -> Result<Self, Mismatch> {
                <$stored>::from_value(value).map($load)
            }

            fn to_value(&self) -> Value {
                $store(self).to_value()
            }

            #[inline]
            fn same(&self, other: &Self) -> bool {
                $store(self).same(&$store(other))
            }

            #[inline]
            fn digest(&self, digest: &mut Digest) {
                $store(self).digest(digest);
            }
        }
    };
}
pub(super) use field_through;

field_through!(Vec3, [f32; 3], Vec3::to_array, Vec3::from_array);

impl<T: Field, const N: usize> Field for [T; N] {
    fn value_type() -> ValueType {
        ValueType::Tuple(Box::new(T::value_type()), N)
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Vec::from_value(value)?.try_into().map_err(|_| Mismatch::new("has the wrong length"))
    }

    fn to_value(&self) -> Value {
        self.iter().map(T::to_value).collect()
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        (0..N).all(|index| self[index].same(&other[index]))
    }

    #[inline]
    fn digest(&self, digest: &mut Digest) {
        for item in self {
            item.digest(digest);
        }
    }
}

impl<T: Field> Field for Vec<T> {
    fn value_type() -> ValueType {
        ValueType::List(Box::new(T::value_type()))
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let items = value.as_array().ok_or_else(|| Mismatch::new("must be a list"))?;
        items.iter().map(T::from_value).collect()
    }

    fn to_value(&self) -> Value {
        self.iter().map(T::to_value).collect()
    }

    fn same(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(a, b)| a.same(b))
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(self.len() as u64);
        for item in self {
            item.digest(digest);
        }
    }
}

impl<T: Field> Field for Option<T> {
    fn value_type() -> ValueType {
        ValueType::Optional(Box::new(T::value_type()))
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        if value.is_null() { Ok(None) } else { T::from_value(value).map(Some) }
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }

    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(ours), Some(theirs)) => ours.same(theirs),
            (None, None) => true,
            _ => false,
        }
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(self.is_some().into());
        if let Some(item) = self {
            item.digest(digest);
        }
    }
}

impl<T: Field> Field for BTreeMap<String, T> {
    fn value_type() -> ValueType {
        ValueType::Table(Box::new(T::value_type()))
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        let map = value.as_object().ok_or_else(|| Mismatch::new("must be an object"))?;
        let mut table = Self::new();
        for (key, item) in map {
            let item = T::from_value(item).map_err(|error| error.within(key))?;
            table.insert(key.clone(), item);
        }
        Ok(table)
    }

    fn to_value(&self) -> Value {
        self.iter().map(|(key, item)| (key.clone(), item.to_value())).collect()
    }

    fn same(&self, other: &Self) -> bool {
        self.keys().eq(other.keys()) && self.values().zip(other.values()).all(|(a, b)| a.same(b))
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(self.len() as u64);
        for (key, item) in self {
            digest.add(name_hash(key));
            item.digest(digest);
        }
    }
}

impl Field for Value {
    fn value_type() -> ValueType {
        ValueType::Any
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Ok(value.clone())
    }

    fn to_value(&self) -> Value {
        self.clone()
    }

    fn same(&self, other: &Self) -> bool {
        self == other
    }

    fn digest(&self, digest: &mut Digest) {
        match self {
            Self::Null => digest.add(u64::MAX),
            Self::Bool(flag) => flag.digest(digest),
            Self::Number(number) => digest.add(number.as_f64().unwrap_or_default().to_bits()),
            Self::String(text) => digest.add(name_hash(text)),
            Self::Array(items) => items.digest(digest),
            Self::Object(map) => digest_map(map, digest),
        }
    }
}

pub(crate) fn digest_map(map: &Map, digest: &mut Digest) {
    digest.add(map.len() as u64);
    for (key, item) in map {
        digest.add(name_hash(key));
        item.digest(digest);
    }
}
