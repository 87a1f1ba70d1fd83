//! GDScript for Godot 4.

use pipeline::GENERATED_MARK;

use super::identifiers::{Id, avoiding};
use super::literal::utf16_string;
use super::module::{Enum, Module, Record, TableType, Type};

/// The keywords, the types in lower case, and the members that every object has.
const RESERVED_VARIABLES: &str = "and as assert await bool break breakpoint class class_name const continue elif \
    else enum extends false float for func get if in int is match namespace not null or pass preload \
    property_list_changed return script script_changed set signal static super trait true var void when while yield";
/// The language's constants, the types in capitals, and the constants that every object has.
const RESERVED_CONSTANTS: &str = "INF NAN PI TAU AABB IP JSON JSONRPC OS RID UPNP CONNECT_APPEND_SOURCE_OBJECT \
    CONNECT_DEFERRED CONNECT_ONE_SHOT CONNECT_PERSIST CONNECT_REFERENCE_COUNTED NOTIFICATION_EXTENSION_RELOADED \
    NOTIFICATION_POSTINITIALIZE NOTIFICATION_PREDELETE";

/// What the length of a name or of a table can break, and a `_` after a keyword.
const LINTS: &str = "max-line-length,max-file-lines,class-variable-name,constant-name,enum-element-name";

pub fn write(module: &Module) -> String {
    let mut text =
        format!("# {GENERATED_MARK}. Do not edit.\n# gdlint: disable={LINTS}\nextends RefCounted\n");
    for own in &module.enums {
        let values: String = own.values.iter().map(|id| format!("\t{},\n", constant(id))).collect();
        text += &format!("\nenum {} {{\n{values}}}\n", enum_name(own));
    }
    for list in &module.id_lists {
        text += &constants(&list.type_name(), &list.ids, |id| utf16_string(&id.name));
    }
    for record in &module.records {
        text += &class(module, record);
    }
    for table in &module.tables {
        text += &constants(&table.key_name, table.named_keys(), |key| table.key_literal(key, utf16_string));
        text += &loader(table);
    }
    text
}

fn constant(id: &Id) -> String {
    avoiding(RESERVED_CONSTANTS, id.upper_case())
}

/// Without its last word, the name could be that of one of Godot's many classes, such as `TileMap`.
fn enum_name(own: &Enum) -> String {
    format!("{}Enum", own.name)
}

fn class_name(record: &Record) -> String {
    if record.is_row { record.name.clone() } else { format!("{}Record", record.name) }
}

fn constants(name: &str, ids: &[Id], value: impl Fn(&Id) -> String) -> String {
    if ids.is_empty() {
        return String::new();
    }
    let members: String =
        ids.iter().map(|id| format!("\tconst {} := {}\n", constant(id), value(id))).collect();
    format!("\n\nclass {name}:\n{members}")
}

fn key_type(table: &TableType) -> Type {
    if table.has_int_key() { Type::Int } else { Type::Text }
}

fn type_name(module: &Module, field_type: &Type) -> String {
    match field_type {
        Type::Text => "String".to_owned(),
        Type::Int => "int".to_owned(),
        Type::Float => "float".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Color => "Color".to_owned(),
        Type::Vector(size) => format!("Vector{size}"),
        Type::Enum(index) => enum_name(&module.enums[*index]),
        Type::Record(index) => class_name(&module.records[*index]),
        Type::Key(index) => type_name(module, &key_type(&module.tables[*index])),
        // Typed arrays do not nest, and only an object can be null.
        Type::List(item) if matches!(**item, Type::List(_) | Type::Optional(_)) => "Array".to_owned(),
        Type::List(item) => format!("Array[{}]", type_name(module, item)),
        Type::Optional(inner) if matches!(**inner, Type::Record(_)) => type_name(module, inner),
        Type::Optional(_) => "Variant".to_owned(),
    }
}

/// The expression that converts `json`, which is within `depth` lists. Godot parses every number as a float.
fn read(module: &Module, field_type: &Type, json: &str, depth: usize) -> String {
    match field_type {
        Type::Text | Type::Float | Type::Bool => json.to_owned(),
        Type::Int => format!("int({json})"),
        Type::Color => format!("Color.html({json})"),
        Type::Key(index) => read(module, &key_type(&module.tables[*index]), json, depth),
        Type::Record(index) => format!("{}.new({json})", class_name(&module.records[*index])),
        Type::Vector(size) => {
            let numbers: Vec<_> = (0..*size).map(|axis| format!("{json}[{axis}]")).collect();
            format!("Vector{size}({})", numbers.join(", "))
        }
        Type::Enum(index) => {
            let own = &module.enums[*index];
            let words: Vec<_> = own.values.iter().map(|id| utf16_string(&id.name)).collect();
            format!("([{}].find({json}) as {})", words.join(", "), enum_name(own))
        }
        Type::List(item) => {
            let parameter = format!("_item{depth}");
            let converted = read(module, item, &parameter, depth + 1);
            if converted == parameter {
                return json.to_owned();
            }
            format!("{json}.map(func({parameter}: Variant) -> Variant: return {converted})")
        }
        Type::Optional(inner) => {
            let converted = read(module, inner, json, depth);
            if converted == json { converted } else { format!("null if {json} == null else {converted}") }
        }
    }
}

/// No field's name starts with `_`, so a parameter that does hides none.
fn class(module: &Module, record: &Record) -> String {
    let mut members = String::new();
    let mut statements = String::new();
    for field in &record.fields {
        let member = avoiding(RESERVED_VARIABLES, field.id.snake_case());
        let member_type = type_name(module, &field.field_type);
        let value = read(module, &field.field_type, &format!("_json[{}]", utf16_string(&field.id.name)), 0);
        members += &format!("\tvar {member}: {member_type}\n");
        statements += &if member_type.starts_with("Array[") {
            format!("\t\t{member}.assign({value})\n")
        } else {
            format!("\t\t{member} = {value}\n")
        };
    }
    format!(
        "\n\nclass {}:\n{members}\n\tfunc _init(_json: Dictionary) -> void:\n{statements}",
        class_name(record)
    )
}

fn loader(table: &TableType) -> String {
    let TableType { table_name, row_name, .. } = table;
    let name = utf16_string(&table.id.name);
    let key = format!("json[{}]", utf16_string(table.key_field()));
    let (key_type, key) = if table.has_int_key() { ("int", format!("int({key})")) } else { ("String", key) };
    format!(
        "

class {table_name}:
\tconst NAME := {name}

\t## In the order of their sources.
\tvar rows: Array[{row_name}] = []
\tvar _by_key: Dictionary = {{}}

\t## Takes the text of the JSON that `--emit` or `export` writes.
\tfunc _init(text: String) -> void:
\t\tfor json in JSON.parse_string(text):
\t\t\tvar row := {row_name}.new(json)
\t\t\trows.append(row)
\t\t\t_by_key[{key}] = row

\t## Null if there is no such row.
\tfunc get_row(key: {key_type}) -> {row_name}:
\t\treturn _by_key.get(key)
"
    )
}
