//! `set`.

use pipeline::Diagnostic;
use serde_json::{Value, json};

use crate::arguments::{Set, source_dir};
use crate::reply::Reply;

pub fn run(Set { prefab, component, field, value, dir }: Set) -> Result<Reply, Diagnostic> {
    // A shell takes the quotes off text.
    let value = serde_json::from_str(&value).unwrap_or(Value::String(value));
    let file = pipeline::set_field(&source_dir(dir), &prefab, &component, &field, &value)?;
    Ok(Reply {
        json: json!({"files": [file.to_string_lossy()]}),
        summary: format!("Set {component}.{field} of `{prefab}` in {}", file.display()),
        ..Reply::default()
    })
}
