//! Reference pages in Markdown.

use crate::{ComponentKind, FieldShape, RecordShape, Shape};

/// A section for each of `roots` and for every record that they lead to.
pub fn reference_page(roots: &[&'static RecordShape]) -> String {
    let (mut records, mut page, mut next) = (roots.to_vec(), String::new(), 0);
    while let Some(&record) = records.get(next) {
        next += 1;
        page += &format!(
            "\n## {}\n\n{}\n\n| key | type | default | meaning |\n| --- | --- | --- | --- |\n",
            record.name, record.doc
        );
        for field in record.authored() {
            let range = field.range.map(|[low, high]| format!(", {low} to {high}")).unwrap_or_default();
            let default = field.shown_default().map(|value| format!("`{value}`")).unwrap_or_default();
            let default = if field.required { "required" } else { &default };
            let kind = type_name(&field.shape, &mut records);
            page += &format!(
                "| `{}` | {kind}{range} | {default} | {} |\n",
                field.key,
                meaning(field).replace('|', "\\|")
            );
        }
    }
    page
}

fn meaning(field: &FieldShape) -> String {
    let shape = if let Shape::Optional(inner) = &field.shape { inner } else { &field.shape };
    let words = if let Shape::Choice(words) = shape { *words } else { &[] };
    words.iter().fold(field.doc.to_owned(), |text, (word, meaning)| format!("{text}<br>`{word}`: {meaning}"))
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
            ComponentKind::ALL.iter().for_each(|kind| drop(link(kind.record_shape())));
            "component".to_owned()
        }
        Shape::ComponentType => "component type".to_owned(),
        Shape::Any => "any".to_owned(),
    }
}
