//! Values as an author would write them, on one line.

use serde_json::Value;

/// The keys that say what an object is. They come first, in this order.
const LEADING_KEYS: [&str; 11] =
    ["type", "extends", "name", "to", "time", "prefab", "fire", "split", "repeat", "turn", "accelerate"];

pub fn spell(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(spell).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(fields) => {
            let mut fields: Vec<_> = fields.iter().collect();
            fields.sort_by_key(|&(key, value)| rank(key, value));
            let fields: Vec<String> =
                fields.into_iter().map(|(key, value)| spell_field(key, value)).collect();
            format!("{{{}}}", fields.join(", "))
        }
        _ => value.to_string(),
    }
}

pub fn spell_field(key: &str, value: &Value) -> String {
    format!("{}: {}", Value::from(key), spell(value))
}

/// Lists of objects are the longest, and come last.
fn rank(key: &str, value: &Value) -> (bool, usize) {
    let place = LEADING_KEYS.iter().position(|leading| *leading == key);
    (value[0].is_object(), place.unwrap_or(LEADING_KEYS.len()))
}

/// JSON with an escape for each character beyond ASCII.
pub fn escape_non_ascii(json: &str) -> String {
    let mut escaped = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(byte.into()),
            _ => escaped.push_str(&format!("\\u{unit:04x}")),
        }
    }
    escaped
}
