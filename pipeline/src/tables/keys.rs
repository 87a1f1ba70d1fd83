//! Finding rows by their keys.

use std::hash::BuildHasher;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use voxcade_pack::{FieldType, TableSlot, TableValue, TableWriter};

use crate::names::suggest;

/// Advice compares a name with every other, so an [`Adviser`] makes only this many comparisons.
const MAX_COMPARISONS: usize = 3_000_000;

/// A value by its hash alone, as a pack knows names. An index of these stays in the processor's cache far
/// longer than one of strings.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u64);

/// The row that has each key.
pub type KeyIndex = HashMap<Key, u32>;

impl Key {
    fn of_text(text: &str) -> Self {
        Self(FixedState::default().hash_one(text))
    }

    pub fn of_slot(writer: &TableWriter, field_type: &FieldType, slot: TableSlot) -> Self {
        if field_type.is_text() { Self::of_text(writer.text(slot)) } else { Self(slot.to_int() as u64) }
    }

    /// None if the key is a number, and `text` is not.
    pub fn of_written(field_type: &FieldType, text: &str) -> Option<Self> {
        if field_type.is_text() {
            return Some(Self::of_text(text));
        }
        let number = text.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
        Some(Self(number as i64 as u64))
    }

    pub fn of_value(value: TableValue) -> Self {
        match value {
            TableValue::Text(text) => Self::of_text(text),
            number => Self(number.as_i64().unwrap_or_default() as u64),
        }
    }
}

/// A key as it is written.
pub fn key_text(writer: &TableWriter, field_type: &FieldType, slot: TableSlot) -> String {
    if field_type.is_text() { writer.text(slot).to_owned() } else { slot.to_int().to_string() }
}

/// Hands out suggestions for as long as they are quick.
#[derive(Default)]
pub struct Adviser {
    comparisons: usize,
}

impl Adviser {
    /// Whether there is time left to compare a name with this many others.
    pub fn can_compare(&mut self, candidates: usize) -> bool {
        let has_time = self.comparisons < MAX_COMPARISONS;
        self.comparisons += candidates;
        has_time
    }

    pub fn suggest(&mut self, wrong: &str, candidates: &[String]) -> Option<String> {
        if !self.can_compare(candidates.len()) {
            return None;
        }
        suggest(wrong, candidates.iter().map(String::as_str))
    }
}
