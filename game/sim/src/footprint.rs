//! About how much memory JSON takes, and how long it takes to copy.

use voxcade_defs::Value;
use voxcade_script::Datum;

/// Bytes of JSON that are copied or parsed in a step of a script's work.
const BYTES_PER_STEP: usize = 16;

/// The bytes that `value` has on the heap.
pub fn heap_bytes(value: &Value) -> usize {
    match value {
        Value::Null | Value::Bool(_) | Value::Number(_) => 0,
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(|item| size_of::<Value>() + heap_bytes(item)).sum(),
        Value::Object(fields) => map_bytes(fields),
    }
}

pub fn map_bytes<'a>(fields: impl IntoIterator<Item = (&'a String, &'a Value)>) -> usize {
    let entries: usize = fields.into_iter().map(|(key, item)| entry_bytes(key, item)).sum();
    if entries == 0 { 0 } else { entries.max(Datum::MAP_BYTES) }
}

pub fn entry_bytes(key: &str, value: &Value) -> usize {
    size_of::<(String, Value)>() + key.len() + heap_bytes(value)
}

pub fn steps_to_copy(bytes: usize) -> usize {
    bytes / BYTES_PER_STEP
}
