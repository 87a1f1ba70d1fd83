//! Luau, as a module for the game's scripts or for any other host.
//!
//! A build reads the ids back, to learn which assets a script names. So a loader has its table's id as its name.

use std::collections::HashMap;

use pipeline::GENERATED_MARK;

use super::identifiers::{Id, pascal_case};
use super::literal::luau_string;
use super::module::{Module, Record, TableType, Type};

/// Luau refuses to parse a union of more than 1,000 members, but takes a union of such unions.
const MAX_UNION: usize = 900;
const KEYWORDS: &str = "and break do else elseif end false for function if in local nil not or read repeat return \
    then true until while write";

const RUNTIME: &str = "
--- `source` is the game's `world`. In another host it is the rows, decoded from their JSON.
local function readTable(source: any, name: string, keyField: string): any
\tlocal isWorld = source.table ~= nil
\tif isWorld then
\t\treturn source.table(name)
\tend
\tlocal byKey = {}
\tfor _, row in source do
\t\tbyKey[row[keyField]] = row
\tend
\treturn table.freeze({ rows = source, byKey = table.freeze(byKey) })
end
";

pub fn write(module: &Module) -> String {
    let mut text = Text::default();
    for list in &module.id_lists {
        text.add_words(&pascal_case(&[list.noun]), &list.ids);
    }
    for own in &module.enums {
        text.add_words(&own.name, &own.values);
    }
    for table in &module.tables {
        text.add_keys(table);
    }
    for record in &module.records {
        text.types += &record_type(module, record);
    }
    if !module.tables.is_empty() {
        text.add_loaders(module);
    }
    let Text { types, fields } = text;
    format!("--!strict\n-- {GENERATED_MARK}. Do not edit.\n{types}\nreturn {{\n{fields}}}\n")
}

#[derive(Default)]
struct Text {
    types: String,
    /// Of the table that the module returns.
    fields: String,
}

impl Text {
    fn add_constants(&mut self, name: &str, ids: &[Id], value: impl Fn(&Id) -> String) {
        let rows: String =
            ids.iter().map(|id| format!("\t\t{} = {},\n", id.pascal_case(), value(id))).collect();
        self.fields += &format!("\t{name} = {{\n{rows}\t}},\n");
    }

    fn add_words(&mut self, name: &str, ids: &[Id]) {
        self.types += &format!("\nexport type {name} =\n{}", union(ids));
        self.add_constants(name, ids, |id| format!("{} :: {name}", luau_string(&id.name)));
    }

    fn add_keys(&mut self, table: &TableType) {
        let name = &table.key_name;
        if table.has_int_key() || table.named_keys().is_empty() {
            self.types += &format!("\nexport type {name} = {}\n", key_type(table));
            self.add_constants(name, table.named_keys(), |key| key.name.clone());
        } else {
            self.add_words(name, table.named_keys());
        }
    }

    fn add_loaders(&mut self, module: &Module) {
        let table_ids = module.id_lists.iter().filter(|list| list.noun == "table").flat_map(|list| &list.ids);
        let tables: HashMap<&str, &TableType> =
            module.tables.iter().map(|table| (&*table.id.name, table)).collect();
        let mut loaders = String::new();
        for id in table_ids {
            let Some(&table) = tables.get(&*id.name) else { continue };
            let TableType { table_name, row_name, .. } = table;
            let key_type = key_type(table);
            self.types += &format!(
                "\nexport type {table_name} = {{ rows: {{ {row_name} }}, byKey: {{ [{key_type}]: {row_name} }} }}\n"
            );
            loaders += &format!("\t\t{} = function(source: any): {table_name}\n", id.pascal_case());
            loaders += &format!(
                "\t\t\treturn readTable(source, {}, {})\n",
                luau_string(&id.name),
                luau_string(table.key_field())
            );
            loaders += "\t\tend,\n";
        }
        self.types += RUNTIME;
        self.fields += &format!("\tload = {{\n{loaders}\t}},\n");
    }
}

fn key_type(table: &TableType) -> &'static str {
    if table.has_int_key() { "number" } else { "string" }
}

fn union(ids: &[Id]) -> String {
    let members =
        |ids: &[Id]| -> String { ids.iter().map(|id| format!("\t| {}\n", luau_string(&id.name))).collect() };
    if ids.len() <= MAX_UNION {
        return members(ids);
    }
    ids.chunks(MAX_UNION).map(|group| format!("\t| (\n{}\t)\n", members(group))).collect()
}

fn type_name(module: &Module, field_type: &Type) -> String {
    match field_type {
        Type::Text | Type::Color => "string".to_owned(),
        Type::Int | Type::Float => "number".to_owned(),
        Type::Bool => "boolean".to_owned(),
        Type::Vector(3) => "vector".to_owned(),
        Type::Vector(_) => "{ number }".to_owned(),
        Type::Enum(index) => module.enums[*index].name.clone(),
        Type::Record(index) => module.records[*index].name.clone(),
        Type::Key(index) => module.tables[*index].key_name.clone(),
        Type::List(item) => format!("{{ {} }}", type_name(module, item)),
        Type::Optional(inner) => format!("{}?", type_name(module, inner)),
    }
}

/// A row keeps the names that its table has.
fn record_type(module: &Module, record: &Record) -> String {
    let mut members = String::new();
    for field in &record.fields {
        let name = &field.id.name;
        let is_plain = field.id.is_plain() && !KEYWORDS.split_whitespace().any(|keyword| keyword == name);
        let member = if is_plain { name.clone() } else { format!("[{}]", luau_string(name)) };
        members += &format!("\t{member}: {},\n", type_name(module, &field.field_type));
    }
    format!("\nexport type {} = {{\n{members}}}\n", record.name)
}
