//! The JSON Schema of a table's rows, for completion and checks in editors.

use serde_json::{Value, json};
use voxcade_defs::{COLOR_PATTERN, Map};
use voxcade_pack::{FieldType, TableField, TableSchema};

use super::header::EXTENDS;

/// The draft-07 schema of a `.json` file that holds rows of the table `name`.
pub fn rows_schema(name: &str, schema: &TableSchema) -> Value {
    let key = schema.key_field();
    let mut row = json!({"type": "object", "properties": properties(&schema.fields), "required": [key.name]});
    let required = json!({"required": required(&schema.fields)});
    if schema.fields.iter().any(|field| field.name == EXTENDS) {
        row["allOf"] = json!([required]);
    } else {
        row["properties"][EXTENDS] =
            json!({"type": if key.field_type.is_int() { "integer" } else { "string" }});
        row["anyOf"] = json!([{"required": [EXTENDS]}, required]);
    }
    json!({"$schema": "http://json-schema.org/draft-07/schema#", "title": name, "type": "array", "items": row})
}

fn properties(fields: &[TableField]) -> Map {
    fields.iter().map(|field| (field.name.clone(), field_schema(field))).collect()
}

fn required(fields: &[TableField]) -> Vec<&str> {
    fields.iter().filter(|field| is_required(field)).map(|field| &*field.name).collect()
}

fn is_required(field: &TableField) -> bool {
    match &field.field_type {
        _ if field.optional || field.default.is_some() => false,
        FieldType::String | FieldType::List { .. } => field.required,
        FieldType::Record { fields } => fields.iter().any(is_required),
        _ => true,
    }
}

fn field_schema(field: &TableField) -> Value {
    let number = |kind: &str| {
        let mut schema = json!({"type": kind});
        if let Some(min) = field.min {
            schema["minimum"] = min.into();
        }
        if let Some(max) = field.max {
            schema["maximum"] = max.into();
        }
        schema
    };
    let least = usize::from(field.required);
    let mut schema = match &field.field_type {
        FieldType::Float => number("number"),
        FieldType::Bool => json!({"type": "boolean"}),
        FieldType::Enum { values } => json!({"enum": values}),
        FieldType::Color => json!({"type": "string", "pattern": COLOR_PATTERN}),
        FieldType::Vector { size } => {
            json!({"type": "array", "items": number("number"), "minItems": size, "maxItems": size})
        }
        FieldType::List { of } => {
            json!({"type": "array", "items": field_schema(of), "minItems": least, "uniqueItems": field.unique})
        }
        // Whether a field of it is required depends on what the row inherits.
        FieldType::Record { fields } => {
            json!({"type": "object", "properties": properties(fields), "additionalProperties": false})
        }
        field_type if field_type.is_int() => number("integer"),
        _ => json!({"type": "string", "minLength": least}),
    };
    if let Some(pattern) = &field.pattern {
        schema["pattern"] = format!("^(?:{pattern})?$").into();
    }
    if field.optional {
        schema = json!({"anyOf": [schema, {"type": "null"}]});
    }
    if let Some(default) = &field.default {
        schema["default"] = default.clone();
    }
    schema
}
