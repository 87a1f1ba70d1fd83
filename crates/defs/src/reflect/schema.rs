//! JSON Schema, for completion and checks in editors.

use serde_json::json;

use crate::{ComponentKind, FieldShape, MAX_NUMBER, Map, RecordShape, Shape, Value};

/// The draft-07 schema of a file that holds `root`.
pub fn json_schema(root: &RecordShape) -> Value {
    let mut definitions = Map::new();
    let mut schema = record(root, &mut definitions);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = root.name.into();
    schema["properties"]["$schema"] = json!({"type": "string"});
    schema["definitions"] = definitions.into();
    schema
}

fn record(record: &RecordShape, definitions: &mut Map) -> Value {
    let mut properties = Map::new();
    for field in record.authored() {
        let mut schema = of(&field.shape, field, definitions);
        // Draft 7 ignores whatever stands beside a `$ref`.
        if schema.get("$ref").is_some() {
            schema = json!({"allOf": [schema]});
        }
        schema["description"] = field.doc.into();
        if let Some(default) = field.shown_default() {
            schema["default"] = default;
        }
        properties.insert(field.key.to_owned(), schema);
    }
    let required: Vec<_> = record.authored().filter(|field| field.required).map(|field| field.key).collect();
    let mut schema = json!({
        "type": "object", "description": record.doc, "properties": properties, "required": required,
        "additionalProperties": false,
    });
    let verbs: Vec<_> =
        record.authored().filter(|field| field.verb).map(|field| json!({"required": [field.key]})).collect();
    if !verbs.is_empty() {
        schema["oneOf"] = verbs.into();
    }
    schema
}

/// A reference to the definition `name`, which `make` writes if it is new.
fn defined(name: &str, definitions: &mut Map, make: impl FnOnce(&mut Map) -> Value) -> Value {
    if !definitions.contains_key(name) {
        definitions.insert(name.to_owned(), Value::Null);
        let schema = make(definitions);
        definitions.insert(name.to_owned(), schema);
    }
    json!({"$ref": format!("#/definitions/{name}")})
}

fn spellings(kind: &ComponentKind) -> [String; 2] {
    [kind.name().to_owned(), format!("{}Component", kind.name())]
}

fn of(shape: &Shape, field: &FieldShape, definitions: &mut Map) -> Value {
    let number = |kind: &str, lowest: f64| {
        let [low, high] = field.range.unwrap_or([lowest, MAX_NUMBER]);
        json!({"type": kind, "minimum": low, "maximum": high})
    };
    match shape {
        Shape::Bool => json!({"type": "boolean"}),
        Shape::Whole => number("integer", 0.0),
        Shape::Number => number("number", -MAX_NUMBER),
        Shape::Text => json!({"type": "string"}),
        Shape::Reference(_) => json!({"type": ["string", "null"]}),
        Shape::Color => {
            json!({"type": "string", "pattern": "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"})
        }
        Shape::Choice(words) => json!({"enum": words.iter().map(|word| word.0).collect::<Vec<_>>()}),
        Shape::Optional(inner) => json!({"anyOf": [of(inner, field, definitions), {"type": "null"}]}),
        Shape::List(inner) => json!({"type": "array", "items": of(inner, field, definitions)}),
        Shape::Tuple(inner, length) => {
            json!({"type": "array", "items": of(inner, field, definitions), "minItems": length, "maxItems": length})
        }
        Shape::Table(inner) => {
            json!({"type": "object", "additionalProperties": of(inner, field, definitions)})
        }
        Shape::Record(shape) => {
            defined(shape().name, definitions, |definitions| record(shape(), definitions))
        }
        Shape::Component => defined("Component", definitions, |definitions| {
            let branch = |kind: &ComponentKind| {
                let mut schema = record(kind.record_shape(), definitions);
                schema["properties"]["type"] = json!({"enum": spellings(kind)});
                json!({"if": {"properties": {"type": {"enum": spellings(kind)}}, "required": ["type"]}, "then": schema})
            };
            let branches: Vec<_> = ComponentKind::ALL.iter().map(branch).collect();
            let types = of(&Shape::ComponentType, field, definitions);
            json!({"type": "object", "required": ["type"], "properties": {"type": types}, "allOf": branches})
        }),
        Shape::ComponentType => defined(
            "ComponentType",
            definitions,
            |_| json!({"enum": ComponentKind::ALL.iter().flat_map(spellings).collect::<Vec<_>>()}),
        ),
        Shape::Any => json!({}),
    }
}
