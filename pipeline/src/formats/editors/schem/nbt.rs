//! The part of an NBT tree that a schematic's blocks can be in.
//!
//! `fastnbt` parses it. Its own ways to keep or to skip a value recurse as deep as the file asks, and a
//! kept tag takes many times its bytes. So this visits every value, and keeps none that is in a list.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use fastnbt::DeOpts;
use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::formats::editors::fault::ModelFault;

/// Minecraft's own limit is 512, which is more than a thread's stack is sure to hold.
const MAX_DEPTH: usize = 128;
/// Many times the number of block states in the game.
const MAX_KEPT: usize = 1 << 18;

pub enum Tag<'a> {
    /// A short counts as unsigned, as schematics have it.
    Number(i32),
    Array(&'a [u8]),
    Compound(Vec<(Cow<'a, str>, Self)>),
    Other,
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Tag<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, ModelFault> {
        let options = DeOpts::new().max_seq_len(bytes.len());
        let mut parser = fastnbt::de::Deserializer::from_bytes(bytes, options);
        let root = Walk { depth: 0, keeps: true, kept: &Cell::new(0) };
        // A message may quote a whole string of the file.
        let fault =
            |error: fastnbt::error::Error| ModelFault::Nbt(error.to_string().chars().take(80).collect());
        root.deserialize(&mut parser).map_err(fault)
    }

    /// Only a compound has them.
    pub fn entries(&self) -> &[(Cow<'a, str>, Self)] {
        match self {
            Self::Compound(entries) => entries,
            _ => &[],
        }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.entries().iter().find(|(own, _)| own == name).map(|(_, tag)| tag)
    }
}

#[derive(Clone, Copy)]
struct Walk<'a> {
    depth: usize,
    keeps: bool,
    /// How many entries have been kept in all.
    kept: &'a Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Walk<'_> {
    type Value = Tag<'de>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Tag<'de>, D::Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::custom(format!("tags nest deeper than the limit of {MAX_DEPTH}")));
        }
        parser.deserialize_any(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> Visitor<'de> for Walk<'_> {
    type Value = Tag<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a tag")
    }

    fn visit_i16<E>(self, value: i16) -> Result<Tag<'de>, E> {
        Ok(Tag::Number(value.cast_unsigned().into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Tag<'de>, E> {
        Ok(value.try_into().map_or(Tag::Other, Tag::Number))
    }

    fn visit_f64<E>(self, _: f64) -> Result<Tag<'de>, E> {
        Ok(Tag::Other)
    }

    fn visit_str<E>(self, _: &str) -> Result<Tag<'de>, E> {
        Ok(Tag::Other)
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Tag<'de>, E> {
        Ok(Tag::Array(bytes))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Tag<'de>, A::Error> {
        while list.next_element_seed(Self { keeps: false, ..self })?.is_some() {}
        Ok(Tag::Other)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut compound: A) -> Result<Tag<'de>, A::Error> {
        let mut entries = Vec::new();
        while let Some(Name(name)) = compound.next_key()? {
            let tag = compound.next_value_seed(self)?;
            // `fastnbt` hands an array over as a compound with one entry, under a name that no file may use.
            if name.starts_with("__fastnbt") && matches!(tag, Tag::Array(_)) {
                return Ok(tag);
            }
            if self.keeps {
                self.kept.set(self.kept.get() + 1);
                entries.push((name, tag));
            }
            if self.kept.get() > MAX_KEPT {
                return Err(Error::custom(format!(
                    "it has more than the limit of {MAX_KEPT} tags outside lists"
                )));
            }
        }
        Ok(Tag::Compound(entries))
    }
}
