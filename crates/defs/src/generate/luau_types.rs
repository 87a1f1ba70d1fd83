//! The components as Luau types, for editors and type checkers.

use crate::{ComponentKind, ValueType};

/// A type for each component, and `WorldComponents`: the function that gives a view of each.
pub fn luau_types() -> String {
    let mut types = String::new();
    let mut views = String::new();
    for kind in ComponentKind::ALL {
        let record = kind.record_info();
        types += &format!("--- {}\nexport type {} = {{\n", record.doc, record.name);
        for field in record.authored() {
            types +=
                &format!("\t--- {}\n\t{}: {},\n", field.doc, key(field.key), type_name(&field.value_type));
        }
        types += "}\n\n";
        views += &format!("\t{0}: (entity: Entity?) -> {0}?,\n", record.name);
    }
    format!("{types}export type WorldComponents = {{\n{views}}}\n")
}

/// A key that is one of Luau's own words goes in brackets.
fn key(key: &str) -> String {
    let is_reserved =
        ["do", "end", "for", "function", "if", "in", "local", "repeat", "return", "then", "until", "while"]
            .contains(&key);
    if is_reserved { format!("[\"{key}\"]") } else { key.to_owned() }
}

fn type_name(value_type: &ValueType) -> String {
    match value_type {
        ValueType::Bool => "boolean".to_owned(),
        ValueType::Whole | ValueType::Number => "number".to_owned(),
        ValueType::Text | ValueType::Color | ValueType::Reference(_) | ValueType::ComponentType => {
            "string".to_owned()
        }
        ValueType::Choice(words) => {
            words.iter().map(|(word, _)| format!("\"{word}\"")).collect::<Vec<_>>().join(" | ")
        }
        ValueType::Optional(inner) => format!("({})?", type_name(inner)),
        ValueType::TextOr(text, other) => format!("{} | {}", type_name(text), type_name(other)),
        _ if value_type.is_vector() => "vector".to_owned(),
        ValueType::List(inner) | ValueType::Tuple(inner, _) => format!("{{ {} }}", type_name(inner)),
        ValueType::Table(_) | ValueType::Record(_) | ValueType::Component => "{ [string]: any }".to_owned(),
        ValueType::Any => "any".to_owned(),
    }
}
