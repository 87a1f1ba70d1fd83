//! From the declared fields of a table to its schema.

use std::collections::BTreeMap;

use foldhash::HashSet;
use regex_automata::meta::Regex;
use voxcade_defs::{Choice, Field, TextOr};
use voxcade_pack::{FieldType, TableField, TableSchema};

use super::declarations::{self, Table, TypeName};
use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer};
use crate::names::{list_some, normalize, suggest};

const MAX_FIELDS: usize = 1000;
const MAX_DEPTH: usize = 8;
const DEFAULT_KEY: &str = "id";
const DEFAULT_VECTOR_SIZE: u32 = 3;

type Written = TextOr<TypeName, declarations::TableField>;

/// Why a pattern is refused.
#[derive(Debug, thiserror::Error)]
#[error("this is not a regular expression: {0}")]
pub struct BadPattern(String);

/// What matches a text only as a whole.
pub fn compile_pattern(pattern: &str) -> Result<Regex, BadPattern> {
    let compile = |pattern: &str| {
        Regex::new(pattern).map_err(|error| {
            // A syntax error draws the pattern, and ends in its cause.
            let text = error.syntax_error().map_or_else(|| error.to_string(), ToString::to_string);
            BadPattern(text.rsplit("error: ").next().unwrap_or_default().to_owned())
        })
    };
    compile(pattern)?;
    compile(&format!("^(?:{pattern})$"))
}

/// Whether a value of this type is one text or one number, and so can tell rows apart.
fn is_plain(field_type: &FieldType) -> bool {
    !matches!(field_type, FieldType::Vector { .. } | FieldType::List { .. } | FieldType::Record { .. })
}

/// Whether a key of a field means anything for its type.
fn applies(key: &str, type_name: TypeName) -> bool {
    match key {
        "values" => type_name == TypeName::Enum,
        "table" => type_name == TypeName::Ref,
        "of" => type_name == TypeName::List,
        "fields" => type_name == TypeName::Record,
        "size" => type_name == TypeName::Vector,
        "min" | "max" => matches!(type_name, TypeName::Int | TypeName::Float | TypeName::Vector),
        "pattern" => type_name == TypeName::String,
        _ => true,
    }
}

fn in_full(written: &Written) -> declarations::TableField {
    match written {
        TextOr::Text(type_name) => declarations::TableField { r#type: *type_name, ..Default::default() },
        TextOr::Other(field) => (**field).clone(),
    }
}

/// Takes the keys of a list that are for its items, and gives those items.
fn take_items(list: &mut declarations::TableField, of: &Written) -> declarations::TableField {
    let mut item = in_full(of);
    item.values.append(&mut list.values);
    item.fields.append(&mut list.fields);
    if item.table.is_empty() {
        item.table = std::mem::take(&mut list.table);
    }
    item.size = item.size.or_else(|| list.size.take());
    item.min = item.min.or_else(|| list.min.take());
    item.max = item.max.or_else(|| list.max.take());
    item.pattern = item.pattern.or_else(|| list.pattern.take());
    item
}

pub struct SchemaReader<'a> {
    pub file: &'a JsonFile,
    pub errors: &'a mut Vec<Diagnostic>,
}

impl SchemaReader<'_> {
    /// None if it has errors.
    pub fn read(&mut self, pointer: &Pointer, table: &Table) -> Option<TableSchema> {
        let fields = self.fields(pointer, &table.fields, 0);
        let names = || fields.iter().map(|field| &*field.name);
        let key = if table.key.is_empty() {
            names().position(|name| name == DEFAULT_KEY).unwrap_or(0)
        } else if let Some(key) = names().position(|name| name == &*table.key) {
            key
        } else {
            let help =
                suggest(&table.key, names()).unwrap_or_else(|| format!("it has {}", list_some(names())));
            self.report(&pointer.key("key"), format!("the table has no field `{}`", table.key), help);
            return None;
        };
        let key_field = fields.get(key)?;
        if key_field.optional || !key_field.field_type.is_text() && !key_field.field_type.is_int() {
            let message =
                format!("`{}` is the key, so it must be text or an `int`, and not optional", key_field.name);
            self.report(&pointer.key("fields").key(&key_field.name), message, "name another field as `key`");
        }
        self.errors.is_empty().then(|| TableSchema::new(key, fields))
    }

    fn report(&mut self, pointer: &Pointer, message: impl ToString, help: impl ToString) {
        self.errors.push(self.file.error(pointer, message).with_help(help.to_string()));
    }

    /// The fields of the table or the record at `owner`.
    fn fields(
        &mut self,
        owner: &Pointer,
        written: &BTreeMap<String, Written>,
        depth: usize,
    ) -> Vec<TableField> {
        let pointer = owner.key("fields");
        if written.is_empty() || written.len() > MAX_FIELDS {
            let message =
                format!("there must be from 1 to {MAX_FIELDS} `fields`, but there are {}", written.len());
            self.report(
                &pointer,
                message,
                r#"write them as in `"fields": {"id": "string", "price": "int"}`"#,
            );
            return Vec::new();
        }
        let mut in_order: Vec<_> = written.iter().collect();
        in_order.sort_by_cached_key(|(name, _)| self.file.offset_of(&pointer.key(name)));
        let mut fields = Vec::new();
        for (name, field) in in_order {
            if name.is_empty() {
                self.report(&pointer.key(name), "a name cannot be empty", "give the field a name");
            }
            fields.push(self.field(&pointer.key(name), name, in_full(field), depth));
        }
        fields
    }

    fn field(
        &mut self,
        pointer: &Pointer,
        name: &str,
        mut written: declarations::TableField,
        depth: usize,
    ) -> TableField {
        if depth > MAX_DEPTH {
            let message = format!("lists and records nest deeper than the limit of {MAX_DEPTH}");
            self.report(pointer, message, "put the inner ones in a table of their own");
            return TableField::default();
        }
        let mut field = TableField::new(name, self.field_type(pointer, &mut written, depth));
        field.optional = written.optional;
        field.required = written.required;
        field.unique = written.unique;
        field.min = written.min;
        field.max = written.max;
        field.pattern = written.pattern.as_deref().map(str::to_owned);
        if !written.default.is_null() {
            field.default = Some(written.default.clone());
        }
        self.check_keys(pointer, &written);
        self.check_limits(pointer, &field, depth);
        field
    }

    fn field_type(
        &mut self,
        pointer: &Pointer,
        written: &mut declarations::TableField,
        depth: usize,
    ) -> FieldType {
        match written.r#type {
            TypeName::String => FieldType::String,
            TypeName::Int => FieldType::Int,
            TypeName::Float => FieldType::Float,
            TypeName::Bool => FieldType::Bool,
            TypeName::Color | TypeName::Colour => FieldType::Color,
            TypeName::Vector => {
                FieldType::Vector { size: written.size.unwrap_or(DEFAULT_VECTOR_SIZE) as usize }
            }
            TypeName::Enum => FieldType::Enum { values: self.words(pointer, written) },
            TypeName::Record => {
                FieldType::Record { fields: self.fields(pointer, &written.fields, depth + 1) }
            }
            TypeName::Ref => {
                if written.table.is_empty() {
                    self.report(
                        pointer,
                        "a `ref` needs a `table`",
                        r#"write `{"type": "ref", "table": "items"}`"#,
                    );
                }
                FieldType::Ref { table: normalize(&written.table), int_key: false }
            }
            TypeName::List => {
                let Some(of) = written.of.clone() else {
                    self.report(
                        pointer,
                        "a `list` needs `of`",
                        r#"write `{"type": "list", "of": "string"}`"#,
                    );
                    return FieldType::List { of: Box::default() };
                };
                let item_pointer =
                    if matches!(of, TextOr::Other(_)) { pointer.key("of") } else { pointer.clone() };
                FieldType::List {
                    of: Box::new(self.field(&item_pointer, "", take_items(written, &of), depth + 1)),
                }
            }
            asset => FieldType::Asset { kind: asset.word().to_owned() },
        }
    }

    fn words(&mut self, pointer: &Pointer, written: &declarations::TableField) -> Vec<String> {
        if written.values.is_empty() {
            self.report(
                pointer,
                "an `enum` needs `values`",
                r#"write `{"type": "enum", "values": ["common", "rare"]}`"#,
            );
        }
        let mut seen = HashSet::default();
        for (index, word) in written.values.iter().enumerate() {
            if word.trim().is_empty() {
                let help = "for a field that may be empty, add `\"optional\": true`";
                self.report(&pointer.key("values").index(index), "a value cannot be empty", help);
            } else if !seen.insert(&**word) {
                self.report(
                    &pointer.key("values").index(index),
                    format!("`{word}` is in `values` twice"),
                    "remove one",
                );
            }
        }
        written.values.iter().map(ToString::to_string).collect()
    }

    fn check_keys(&mut self, pointer: &Pointer, written: &declarations::TableField) {
        let given = written.to_value();
        for key in given.as_object().into_iter().flat_map(|given| given.keys()) {
            if !applies(key, written.r#type) {
                let message = format!("`{key}` means nothing for the type `{}`", written.r#type.word());
                let error = self.file.key_error(&pointer.key(key), message);
                self.errors.push(error.with_help("remove it, or change the type".to_owned()));
            }
        }
    }

    fn check_limits(&mut self, pointer: &Pointer, field: &TableField, depth: usize) {
        if field.optional && field.required {
            self.report(pointer, "a field cannot be both `optional` and `required`", "remove one");
        }
        if let (Some(min), Some(max)) = (field.min, field.max)
            && min > max
        {
            self.report(&pointer.key("min"), format!("`min` is {min}, but `max` is only {max}"), "swap them");
        }
        if let Some(Err(error)) = field.pattern.as_deref().map(compile_pattern) {
            self.report(&pointer.key("pattern"), error, r"in JSON, a backslash is written `\\`");
        }
        let can_be_unique = match &field.field_type {
            FieldType::List { of } => is_plain(&of.field_type),
            own => is_plain(own) && depth == 0,
        };
        if field.unique && !can_be_unique {
            let help = "it is for a row's own text or number, or for a list of those";
            self.report(&pointer.key("unique"), "this field cannot be `unique`", help);
        }
    }
}
