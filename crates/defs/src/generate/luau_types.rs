//! The components as Luau types, for editors and type checkers.

use crate::{ComponentKind, Shape};

/// A type for each component, and `WorldComponents`: the function that gives a view of each.
pub fn luau_types() -> String {
    let mut types = String::new();
    let mut views = String::new();
    for kind in ComponentKind::ALL {
        let record = kind.record_shape();
        types += &format!("--- {}\nexport type {} = {{\n", record.doc, record.name);
        for field in record.authored() {
            types += &format!("\t--- {}\n\t{}: {},\n", field.doc, key(field.key), type_name(&field.shape));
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

fn type_name(shape: &Shape) -> String {
    match shape {
        Shape::Bool => "boolean".to_owned(),
        Shape::Whole | Shape::Number => "number".to_owned(),
        Shape::Text | Shape::Color | Shape::Reference(_) | Shape::ComponentType => "string".to_owned(),
        Shape::Choice(words) => {
            words.iter().map(|(word, _)| format!("\"{word}\"")).collect::<Vec<_>>().join(" | ")
        }
        Shape::Optional(inner) => format!("({})?", type_name(inner)),
        _ if shape.is_vector() => "vector".to_owned(),
        Shape::List(inner) | Shape::Tuple(inner, _) => format!("{{ {} }}", type_name(inner)),
        Shape::Table(_) | Shape::Record(_) | Shape::Component => "{ [string]: any }".to_owned(),
        Shape::Any => "any".to_owned(),
    }
}
