//! JSON Schema, for completion and checks in editors.

use serde_json::json;

use crate::{COLOR_PATTERN, ComponentKind, FieldInfo, MAX_NUMBER, Map, RecordInfo, Value, ValueType};

/// The draft-07 schema of a file that holds `root`.
pub fn json_schema(root: &RecordInfo) -> Value {
    let mut definitions = Map::new();
    let mut schema = record_schema(root, &mut definitions);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = root.name.into();
    schema["properties"]["$schema"] = json!({"type": "string"});
    schema["definitions"] = definitions.into();
    schema
}

fn record_schema(record: &RecordInfo, definitions: &mut Map) -> Value {
    let mut properties = Map::new();
    for field in record.authored() {
        let mut schema = value_schema(&field.value_type, field, definitions);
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

fn value_schema(value_type: &ValueType, field: &FieldInfo, definitions: &mut Map) -> Value {
    let number = |kind: &str, lowest: f64| {
        let [low, high] = field.range.unwrap_or([lowest, MAX_NUMBER]);
        json!({"type": kind, "minimum": low, "maximum": high})
    };
    match value_type {
        ValueType::Bool => json!({"type": "boolean"}),
        ValueType::Whole => number("integer", 0.0),
        ValueType::Number => number("number", -MAX_NUMBER),
        ValueType::Text => json!({"type": "string"}),
        ValueType::Reference(_) => json!({"type": ["string", "null"]}),
        ValueType::Color => {
            json!({"type": "string", "pattern": COLOR_PATTERN})
        }
        ValueType::Choice(words) => json!({"enum": words.iter().map(|(word, _)| word).collect::<Vec<_>>()}),
        ValueType::Optional(inner) => {
            json!({"anyOf": [value_schema(inner, field, definitions), {"type": "null"}]})
        }
        ValueType::TextOr(text, other) => {
            json!({"anyOf": [value_schema(text, field, definitions), value_schema(other, field, definitions)]})
        }
        ValueType::List(inner) => json!({"type": "array", "items": value_schema(inner, field, definitions)}),
        ValueType::Tuple(inner, length) => {
            let items = value_schema(inner, field, definitions);
            json!({"type": "array", "items": items, "minItems": length, "maxItems": length})
        }
        ValueType::Table(inner) => {
            json!({"type": "object", "additionalProperties": value_schema(inner, field, definitions)})
        }
        ValueType::Record(value_type) => {
            defined(value_type().name, definitions, |definitions| record_schema(value_type(), definitions))
        }
        ValueType::Component => defined("Component", definitions, component_schema),
        ValueType::ComponentType => component_type_schema(definitions),
        ValueType::Any => json!({}),
    }
}

/// An object whose `type` decides which component's fields it may have.
fn component_schema(definitions: &mut Map) -> Value {
    let mut branches = Vec::new();
    for kind in ComponentKind::ALL {
        let type_schema = json!({"enum": spellings(kind)});
        let condition = json!({"properties": {"type": type_schema}, "required": ["type"]});
        let mut schema = record_schema(kind.record_info(), definitions);
        schema["properties"]["type"] = type_schema;
        branches.push(json!({"if": condition, "then": schema}));
    }
    let types = component_type_schema(definitions);
    json!({"type": "object", "required": ["type"], "properties": {"type": types}, "allOf": branches})
}

fn component_type_schema(definitions: &mut Map) -> Value {
    defined("ComponentType", definitions, |_| {
        let names: Vec<_> = ComponentKind::ALL.iter().flat_map(spellings).collect();
        json!({"enum": names})
    })
}
