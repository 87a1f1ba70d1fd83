//! Reference pages in Markdown.

use crate::{ComponentKind, FieldInfo, RecordInfo, ValueType};

/// A section for each of `roots` and for every record that they lead to.
pub fn reference_page(roots: &[&'static RecordInfo]) -> String {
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

fn row(field: &FieldInfo, records: &mut Vec<&'static RecordInfo>) -> String {
    let mut kind = type_name(&field.value_type, records);
    if let Some([low, high]) = field.range {
        kind += &format!(", {low} to {high}");
    }
    if let Some(most) = field.most {
        kind += &format!(", at most {most}");
    }
    let default = if field.required {
        "required".to_owned()
    } else {
        field.shown_default().map(|value| format!("`{value}`")).unwrap_or_default()
    };
    let meaning = meaning(field).replace('|', "\\|");
    format!("| `{}` | {kind} | {default} | {meaning} |\n", field.key)
}

fn meaning(field: &FieldInfo) -> String {
    let value_type =
        if let ValueType::Optional(inner) = &field.value_type { inner } else { &field.value_type };
    let mut text = field.doc.to_owned();
    if let ValueType::Choice(words) = value_type {
        for (word, meaning) in *words {
            text += &format!("<br>`{word}`: {meaning}");
        }
    }
    text
}

fn type_name(value_type: &ValueType, records: &mut Vec<&'static RecordInfo>) -> String {
    let mut link = |record: &'static RecordInfo| {
        if !records.iter().any(|known| known.name == record.name) {
            records.push(record);
        }
        format!("[{}](#{})", record.name, record.name.to_lowercase())
    };
    match value_type {
        ValueType::Bool => "true or false".to_owned(),
        ValueType::Whole => "whole number".to_owned(),
        ValueType::Number => "number".to_owned(),
        ValueType::Text => "text".to_owned(),
        ValueType::Color => "colour".to_owned(),
        ValueType::Reference(kind) => format!("{kind} name"),
        ValueType::Choice(_) => "choice".to_owned(),
        ValueType::Optional(inner) => type_name(inner, records),
        ValueType::TextOr(text, other) => {
            format!("{} or {}", type_name(text, records), type_name(other, records))
        }
        ValueType::List(inner) => format!("list of {}", type_name(inner, records)),
        ValueType::Tuple(inner, length) => format!("{length} × {}", type_name(inner, records)),
        ValueType::Table(inner) => format!("{} by name", type_name(inner, records)),
        ValueType::Record(record) => link(record()),
        ValueType::Component => {
            for kind in ComponentKind::ALL {
                link(kind.record_info());
            }
            "component".to_owned()
        }
        ValueType::ComponentType => "component type".to_owned(),
        ValueType::Any => "any".to_owned(),
    }
}
