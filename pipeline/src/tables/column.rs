//! The fields of a schema, made ready for reading values.

use regex_automata::meta::Regex;
use voxcade_pack::{FieldType, Kind, TableField};

use super::schema::compile_pattern;
use crate::json::Pointer;

/// A field of a row or of a record, or the items of a list.
pub struct Column<'a> {
    pub field: &'a TableField,
    /// Its number among all columns of the table, at any depth.
    pub id: usize,
    /// Its header in a sheet, such as `stats.health`. The items of a list have the list's.
    pub header: String,
    /// The way to it in a row of JSON, as far as the first list.
    pub pointer: Pointer,
    /// The way to it in the table's declaration.
    pub declared_at: Pointer,
    pub pattern: Option<Regex>,
    /// The fields of a record, or the items of a list.
    pub inner: Vec<Column<'a>>,
}

/// The kind that a field of the type `Asset` names.
pub fn kind_named(name: &str) -> Option<Kind> {
    Kind::ALL.iter().copied().find(|kind| kind.name() == name)
}

impl<'a> Column<'a> {
    /// That of a whole row. `row` is a record of the table's fields, declared at `declared_at`.
    pub fn of_row(row: &'a TableField, declared_at: Pointer) -> Self {
        Self::new(row, String::new(), Pointer::default(), declared_at, &mut 0)
    }

    fn new(
        field: &'a TableField,
        header: String,
        pointer: Pointer,
        declared_at: Pointer,
        count: &mut usize,
    ) -> Self {
        let id = *count;
        *count += 1;
        let mut inner = Vec::new();
        match &field.field_type {
            FieldType::List { of } => {
                inner.push(Self::new(of, header.clone(), pointer.clone(), declared_at.key("of"), count));
            }
            FieldType::Record { fields } => {
                for field in fields {
                    let name = &field.name;
                    let header = if header.is_empty() { name.clone() } else { format!("{header}.{name}") };
                    inner.push(Self::new(
                        field,
                        header,
                        pointer.key(name),
                        declared_at.key("fields").key(name),
                        count,
                    ));
                }
            }
            _ => {}
        }
        let pattern = field.pattern.as_deref().and_then(|pattern| compile_pattern(pattern).ok());
        Self { field, id, header, pointer, declared_at, pattern, inner }
    }

    /// It and all within it, in the order of their ids.
    pub fn all(&self) -> Vec<&Self> {
        let mut all = vec![self];
        all.extend(self.inner.iter().flat_map(Self::all));
        all
    }

    pub fn is_record(&self) -> bool {
        matches!(self.field.field_type, FieldType::Record { .. })
    }

    /// What a message calls its value.
    pub fn subject(&self) -> String {
        match (self.header.is_empty(), self.field.name.is_empty()) {
            (true, _) => "a row".to_owned(),
            (false, true) => format!("each item of `{}`", self.header),
            (false, false) => format!("`{}`", self.header),
        }
    }

    /// What its value must be.
    pub fn wanted(&self) -> String {
        match &self.field.field_type {
            FieldType::Float => "a number".to_owned(),
            FieldType::Bool => "true or false".to_owned(),
            FieldType::Color => "a colour".to_owned(),
            FieldType::Vector { size } => format!("{size} numbers"),
            FieldType::List { .. } => "a list".to_owned(),
            FieldType::Record { .. } => "an object".to_owned(),
            FieldType::Enum { .. } => "one of its values".to_owned(),
            FieldType::Asset { kind } => format!("the name of a {kind}"),
            FieldType::Ref { table, .. } => format!("a key of the table `{table}`"),
            FieldType::Int => "a whole number".to_owned(),
            _ => "text".to_owned(),
        }
    }

    /// A value of its type, as JSON has it.
    pub fn example(&self) -> String {
        match &self.field.field_type {
            FieldType::Float => "3.5".to_owned(),
            FieldType::Bool => "true".to_owned(),
            FieldType::Color => "\"#ff8800\"".to_owned(),
            FieldType::Vector { size } => format!("[{}]", ["1", "2.5", "0", "1"][..*size].join(", ")),
            FieldType::List { .. } => format!("[{}]", self.inner[0].example()),
            FieldType::Record { fields } => format!("{{{:?}: {}}}", fields[0].name, self.inner[0].example()),
            FieldType::Enum { values } => format!("{:?}", values.first().map_or("", String::as_str)),
            field_type if field_type.is_int() => "120".to_owned(),
            _ => "\"sword\"".to_owned(),
        }
    }
}
