//! What a command prints, for people and with `--json`.

use serde_json::{Value, json};

#[derive(Default)]
pub struct Report {
    pub text: String,
    /// If it is null, the text is printed even with `--json`.
    pub json: Value,
}

impl Report {
    /// It has no text, since people read errors on standard error.
    pub fn error(message: &str) -> Self {
        Self { text: String::new(), json: json!({"error": message}) }
    }

    pub fn into_output(self, wants_json: bool) -> String {
        if wants_json && !self.json.is_null() { format!("{}\n", self.json) } else { self.text }
    }
}
