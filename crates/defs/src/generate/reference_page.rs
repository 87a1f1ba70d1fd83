//! Reference pages in Markdown.

use crate::{ComponentKind, FieldShape, RecordShape, Shape};

/// A section for each of `roots` and for every record that they lead to.
pub fn reference_page(roots: &[&'static RecordShape]) -> String {
    // The list grows as links lead to more records.
    let mut records = roots.to_vec();
    let mut page = String::new();
    let mut next = 0;
    while let Some(&record) = records.get(next) {
        next += 1;
        page += &format!("\n## {}\n\n{}\n\n", record.name, record.doc);
        page += "| key | type | default | meaning |\n| --- | --- | --- | --- |\n";
        for field in record.authored() {
            page += &row(field, &mut records);
        }
    }
    page
}

fn row(field: &FieldShape, records: &mut Vec<&'static RecordShape>) -> String {
    let mut kind = type_name(&field.shape, records);
    if let Some([low, high]) = field.range {
        kind += &format!(", {low} to {high}");
    }
    let default = if field.required {
        "required".to_owned()
    } else {
        field.shown_default().map(|value| format!("`{value}`")).unwrap_or_default()
    };
    let meaning = meaning(field).replace('|', "\\|");
    format!("| `{}` | {kind} | {default} | {meaning} |\n", field.key)
}

fn meaning(field: &FieldShape) -> String {
    let shape = if let Shape::Optional(inner) = &field.shape { inner } else { &field.shape };
    let mut text = field.doc.to_owned();
    if let Shape::Choice(words) = shape {
        for (word, meaning) in *words {
            text += &format!("<br>`{word}`: {meaning}");
        }
    }
    text
}

fn type_name(shape: &Shape, records: &mut Vec<&'static RecordShape>) -> String {
    let mut link = |record: &'static RecordShape| {
        if !records.iter().any(|known| known.name == record.name) {
            records.push(record);
        }
        format!("[{}](#{})", record.name, record.name.to_lowercase())
    };
    match shape {
        Shape::Bool => "true or false".to_owned(),
        Shape::Whole => "whole number".to_owned(),
        Shape::Number => "number".to_owned(),
        Shape::Text => "text".to_owned(),
        Shape::Color => "colour".to_owned(),
        Shape::Reference(kind) => format!("{kind} name"),
        Shape::Choice(_) => "choice".to_owned(),
        Shape::Optional(inner) => type_name(inner, records),
        Shape::List(inner) => format!("list of {}", type_name(inner, records)),
        Shape::Tuple(inner, length) => format!("{length} × {}", type_name(inner, records)),
        Shape::Table(inner) => format!("{} by name", type_name(inner, records)),
        Shape::Record(record) => link(record()),
        Shape::Component => {
            for kind in ComponentKind::ALL {
                link(kind.record_shape());
            }
            "component".to_owned()
        }
        Shape::ComponentType => "component type".to_owned(),
        Shape::Any => "any".to_owned(),
    }
}
