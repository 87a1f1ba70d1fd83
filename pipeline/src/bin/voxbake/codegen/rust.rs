//! Rust, of any edition and with no dependency.

use pipeline::GENERATED_MARK;

use super::identifiers::{Id, avoiding};
use super::literal::rust_string;
use super::module::{Enum, Module, Record, TableType, Type};

const RUNTIME: &str = include_str!("runtime/table_json.rs");
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub fn write(module: &Module) -> String {
    let mut text = format!("// {GENERATED_MARK}. Do not edit.\n");
    for list in &module.id_lists {
        let doc = format!("Every {}.", list.noun);
        text += &enumeration(&doc, &list.type_name(), &list.ids, &NAME_IN_PACK, |id| rust_string(&id.name));
    }
    for own in &module.enums {
        text += &enum_of_field(own);
    }
    for record in &module.records {
        text += &structure(module, record);
    }
    for table in &module.tables {
        text += &keys(table);
        text += &loader(table);
    }
    if !module.tables.is_empty() {
        let indented = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") };
        let runtime: String = RUNTIME.lines().map(indented).collect();
        text += &format!("\n#[allow(dead_code)]\nmod table_json {{\n{runtime}}}\n");
    }
    text
}

/// The method of an enum that gives what each variant stands for.
struct Accessor {
    order: &'static str,
    doc: &'static str,
    signature: &'static str,
}

const NAME_IN_PACK: Accessor =
    Accessor { order: "sorted by name", doc: "Its name in a pack.", signature: "name(self) -> &'static str" };
const WORD: Accessor =
    Accessor { order: "in order", doc: "As the table spells it.", signature: "name(self) -> &'static str" };
const TEXT_KEY: Accessor =
    Accessor { order: "in order", doc: "As the table spells it.", signature: "key(self) -> &'static str" };
const INT_KEY: Accessor = Accessor { order: "in order", doc: "Its number.", signature: "key(self) -> i64" };

fn enumeration(
    doc: &str,
    name: &str,
    ids: &[Id],
    accessor: &Accessor,
    value: impl Fn(&Id) -> String,
) -> String {
    let mut variants = String::new();
    let mut all = String::new();
    let mut arms = String::new();
    for id in ids {
        let variant = id.pascal_case();
        variants += &format!("    {variant},\n");
        all += &format!("        Self::{variant},\n");
        arms += &format!("            Self::{variant} => {},\n", value(id));
    }
    let Accessor { order, doc: accessor_doc, signature } = accessor;
    format!(
        "
/// {doc}
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(dead_code, missing_docs, clippy::enum_variant_names)]
pub enum {name} {{
{variants}}}

#[allow(dead_code)]
impl {name} {{
    /// All of them, {order}.
    pub const ALL: &'static [Self] = &[
{all}    ];

    /// {accessor_doc}
    pub const fn {signature} {{
        match self {{
{arms}        }}
    }}
}}
"
    )
}

fn enum_of_field(Enum { name, values }: &Enum) -> String {
    let declaration = enumeration("The values of a field.", name, values, &WORD, |id| rust_string(&id.name));
    format!(
        "{declaration}
impl table_json::Read for {name} {{
    fn read(json: &table_json::Json) -> Result<Self, String> {{
        json.word(Self::ALL, Self::name)
    }}
}}
"
    )
}

fn type_name(module: &Module, field_type: &Type) -> String {
    match field_type {
        Type::Key(table) if module.tables[*table].has_int_key() => "i64".to_owned(),
        Type::Text | Type::Key(_) => "String".to_owned(),
        Type::Int => "i64".to_owned(),
        Type::Float => "f64".to_owned(),
        Type::Bool => "bool".to_owned(),
        Type::Color => "[u8; 4]".to_owned(),
        Type::Vector(size) => format!("[f64; {size}]"),
        Type::Enum(index) => module.enums[*index].name.clone(),
        Type::Record(index) => module.records[*index].name.clone(),
        Type::List(item) => format!("Vec<{}>", type_name(module, item)),
        Type::Optional(inner) => format!("Option<{}>", type_name(module, inner)),
    }
}

fn structure(module: &Module, Record { name, is_row, fields }: &Record) -> String {
    let mut members = String::new();
    let mut readers = String::new();
    for field in fields {
        let member = avoiding(KEYWORDS, field.id.snake_case());
        members += &format!("    pub {member}: {},\n", type_name(module, &field.field_type));
        readers += &format!("            {member}: json.field({})?,\n", rust_string(&field.id.name));
    }
    let doc = if *is_row { "A row of a table." } else { "A record within a row." };
    format!(
        "
/// {doc}
#[derive(Clone, Debug, PartialEq)]
#[allow(dead_code, missing_docs)]
pub struct {name} {{
{members}}}

impl table_json::Read for {name} {{
    fn read(json: &table_json::Json) -> Result<Self, String> {{
        Ok(Self {{
{readers}        }})
    }}
}}
"
    )
}

fn keys(table: &TableType) -> String {
    let name = &table.key_name;
    if table.named_keys().is_empty() {
        return String::new();
    }
    let accessor = if table.has_int_key() { &INT_KEY } else { &TEXT_KEY };
    let doc = "The key of each row, when this code was generated.";
    let declaration =
        enumeration(doc, name, table.named_keys(), accessor, |key| table.key_literal(key, rust_string));
    let conversion = if table.has_int_key() {
        format!(
            "impl From<{name}> for i64 {{\n    fn from(key: {name}) -> Self {{\n        key.key()\n    }}\n}}"
        )
    } else {
        format!(
            "impl AsRef<str> for {name} {{\n    fn as_ref(&self) -> &str {{\n        self.key()\n    }}\n}}"
        )
    };
    format!("{declaration}\n{conversion}\n")
}

fn loader(table: &TableType) -> String {
    let TableType { table_name, row_name, .. } = table;
    let name = rust_string(&table.id.name);
    let key_field = rust_string(table.key_field());
    let (key_type, parameter, lookup) = if table.has_int_key() {
        ("i64", "impl Into<i64>", "&key.into()")
    } else {
        ("String", "impl AsRef<str>", "key.as_ref()")
    };
    format!(
        "
/// All rows of a table.
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(dead_code)]
pub struct {table_name} {{
    rows: Vec<{row_name}>,
    indices: ::std::collections::HashMap<{key_type}, usize>,
}}

#[allow(dead_code)]
impl {table_name} {{
    /// Its name in a pack.
    pub const NAME: &'static str = {name};

    /// Reads the JSON that `--emit`, `export` or `Table::to_json` gives.
    pub fn load(json: &str) -> Result<Self, String> {{
        let mut table = Self::default();
        table_json::read_rows(json, {key_field}, &mut table.rows, &mut table.indices)?;
        Ok(table)
    }}

    /// In the order of their sources.
    pub fn rows(&self) -> &[{row_name}] {{
        &self.rows
    }}

    /// The row with this key.
    pub fn get(&self, key: {parameter}) -> Option<&{row_name}> {{
        self.indices.get({lookup}).map(|&index| &self.rows[index])
    }}
}}
"
    )
}
