//! TypeScript, in syntax that Node can run by erasing the types.

use pipeline::GENERATED_MARK;

use super::identifiers::Id;
use super::literal::utf16_string;
use super::module::{Module, Record, TableType, Type};

const RUNTIME: &str = include_str!("runtime/table.ts");

pub fn write(module: &Module) -> String {
    let mut text = format!("// {GENERATED_MARK}. Do not edit.\n/// <reference lib=\"es2015\" />\n");
    for list in &module.id_lists {
        text += &constants(&list.type_name(), &list.ids, |id| utf16_string(&id.name));
    }
    if module.tables.is_empty() {
        return text + "\nexport {};\n";
    }
    text += &format!("\n{RUNTIME}");
    for own in &module.enums {
        text += &constants(&own.name, &own.values, |id| utf16_string(&id.name));
    }
    for record in &module.records {
        text += &interface(module, record);
    }
    for table in &module.tables {
        text += &keys(table);
        text += &loader(module, table);
    }
    text
}

/// An object of constants, and under the same name the union of their values.
fn constants(name: &str, ids: &[Id], value: impl Fn(&Id) -> String) -> String {
    let members: String = ids.iter().map(|id| format!("  {}: {},\n", id.pascal_case(), value(id))).collect();
    format!(
        "
export const {name} = {{
{members}}} as const;
export type {name} = (typeof {name})[keyof typeof {name}];
"
    )
}

fn key_type(table: &TableType) -> &'static str {
    if table.has_int_key() { "number" } else { "string" }
}

fn keys(table: &TableType) -> String {
    if table.named_keys().is_empty() {
        return format!("\nexport type {} = {};\n", table.key_name, key_type(table));
    }
    constants(&table.key_name, table.named_keys(), |key| table.key_literal(key, utf16_string))
}

fn type_name(module: &Module, field_type: &Type) -> String {
    match field_type {
        Type::Text | Type::Color => "string".to_owned(),
        Type::Int | Type::Float => "number".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Vector(size) => format!("readonly [{}]", vec!["number"; *size].join(", ")),
        Type::Enum(index) => module.enums[*index].name.clone(),
        Type::Record(index) => module.records[*index].name.clone(),
        Type::Key(index) => module.tables[*index].key_name.clone(),
        Type::List(item) if matches!(**item, Type::Vector(_) | Type::List(_) | Type::Optional(_)) => {
            format!("readonly ({})[]", type_name(module, item))
        }
        Type::List(item) => format!("readonly {}[]", type_name(module, item)),
        Type::Optional(inner) => format!("{} | null", type_name(module, inner)),
    }
}

/// A row keeps the names that its JSON has.
fn interface(module: &Module, record: &Record) -> String {
    let mut members = String::new();
    for field in &record.fields {
        let name = &field.id.name;
        let member = if field.id.is_plain() { name.clone() } else { utf16_string(name) };
        members += &format!("  readonly {member}: {};\n", type_name(module, &field.field_type));
    }
    format!("\nexport interface {} {{\n{members}}}\n", record.name)
}

/// The runtime's `Shape`, on lines that start with `indent`.
fn shape(module: &Module, field_type: &Type, indent: &str) -> String {
    match field_type {
        Type::Text | Type::Color => utf16_string("string"),
        Type::Int | Type::Float => utf16_string("number"),
        Type::Bool => utf16_string("boolean"),
        Type::Key(index) => utf16_string(key_type(&module.tables[*index])),
        Type::Vector(_) => "{ list: \"number\" }".to_owned(),
        Type::List(item) => format!("{{ list: {} }}", shape(module, item, indent)),
        Type::Optional(inner) => format!("{{ optional: {} }}", shape(module, inner, indent)),
        Type::Enum(index) => {
            let words: Vec<_> = module.enums[*index].values.iter().map(|id| utf16_string(&id.name)).collect();
            format!("{{ words: [{}] }}", words.join(", "))
        }
        Type::Record(index) => {
            let inner = format!("{indent}  ");
            let mut fields = String::new();
            for field in &module.records[*index].fields {
                let name = utf16_string(&field.id.name);
                fields += &format!("{inner}[{name}, {}],\n", shape(module, &field.field_type, &inner));
            }
            format!("{{ fields: [\n{fields}{indent}] }}")
        }
    }
}

fn loader(module: &Module, table: &TableType) -> String {
    let TableType { table_name, row_name, .. } = table;
    let stem = table.id.pascal_case();
    let key_type = key_type(table);
    let name = utf16_string(&table.id.name);
    let key_field = utf16_string(table.key_field());
    let shape = shape(module, &Type::Record(table.row), "  ");
    format!(
        "
export type {table_name} = Table<{key_type}, {row_name}>;

/** Takes the JSON that `--emit` or `export` writes, as text or parsed. It throws if a row has other fields. */
export function load{stem}(json: unknown): {table_name} {{
  return readTable(json, {name}, {key_field}, {shape});
}}
"
    )
}
