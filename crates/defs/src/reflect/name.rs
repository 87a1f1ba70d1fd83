//! The ways that one thing points at another: names, typed references and entity ids.

use std::marker::PhantomData;
use std::sync::Arc;

use serde_json::Value;
use voxcade_pack::{Kind, name_hash};

use super::digest::Digest;
use super::field::{Field, Mismatch, field_through};
use super::value_type::ValueType;

/// Text that is cheap to copy, compare and hash.
#[derive(Clone, Debug, Default)]
pub struct Name {
    text: Option<Arc<str>>,
    hash: u64,
}

impl Name {
    /// The name's [`name_hash`], or 0 if it is empty.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        if text.is_empty() {
            Self::default()
        } else {
            Self { text: Some(text.into()), hash: name_hash(text) }
        }
    }
}

impl std::ops::Deref for Name {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.text.as_deref().unwrap_or("")
    }
}

impl PartialEq for Name {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl std::fmt::Display for Name {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self)
    }
}

impl Field for Name {
    fn value_type() -> ValueType {
        ValueType::Text
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        value.as_str().map(Self::from).ok_or_else(|| Mismatch::new("must be text"))
    }

    fn to_value(&self) -> Value {
        (**self).into()
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self == other
    }

    #[inline]
    fn digest(&self, digest: &mut Digest) {
        digest.add(self.hash);
    }
}

/// A kind of thing that a [`Ref`] can name.
pub trait Referent: Clone + Default + 'static {
    /// Its kind in a pack.
    const KIND: Kind;
}

/// What references point to: `Ref<to::Model>`.
pub mod to {
    macro_rules! referents {
        ($($kind:ident),*) => {$(
            #[doc = concat!("A pack entry of the kind `", stringify!($kind), "`.")]
            #[derive(Clone, Debug, Default)]
            pub struct $kind;

            impl super::Referent for $kind {
                const KIND: super::Kind = super::Kind::$kind;
            }
        )*};
    }
    referents!(Model, Sprite, Font, Sound, Script, Prefab, Pattern, Path, Level, Game, Table);
}

/// The name of an asset or a definition. An empty one points to nothing.
#[derive(Clone, Debug, Default)]
pub struct Ref<T>(Name, PhantomData<T>);

impl<T> From<Name> for Ref<T> {
    fn from(name: Name) -> Self {
        Self(name, PhantomData)
    }
}

impl<T> std::ops::Deref for Ref<T> {
    type Target = Name;

    #[inline]
    fn deref(&self) -> &Name {
        &self.0
    }
}

impl<T: Referent> Field for Ref<T> {
    fn value_type() -> ValueType {
        ValueType::Reference(T::KIND)
    }

    fn from_value(value: &Value) -> Result<Self, Mismatch> {
        Name::from_value(value).map(Self::from)
    }

    fn to_value(&self) -> Value {
        self.0.to_value()
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    #[inline]
    fn digest(&self, digest: &mut Digest) {
        self.0.digest(digest);
    }
}

/// An entity. Once it is gone, its id resolves to nothing, as the default id always does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EntityId {
    /// Its slot.
    pub index: u32,
    /// Which of the slot's entities it is, from 1.
    pub generation: u32,
}

impl EntityId {
    #[inline]
    fn to_pair(self) -> [u32; 2] {
        [self.index, self.generation]
    }

    fn from_pair([index, generation]: [u32; 2]) -> Self {
        Self { index, generation }
    }
}

field_through!(EntityId, [u32; 2], |id: &EntityId| id.to_pair(), EntityId::from_pair);
