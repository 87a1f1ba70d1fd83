//! What is to be generated, in no language. No two of its types share a name.

use voxcade_pack::Table;

use super::identifiers::{Clash, Id, pascal_case};

#[derive(Default)]
pub struct Module<'a> {
    pub id_lists: Vec<IdList>,
    pub enums: Vec<Enum>,
    /// Each comes after those within it. A table's row is one.
    pub records: Vec<Record>,
    pub tables: Vec<TableType<'a>>,
}

/// The names of one kind of asset, or of all clips, parts or attachment points.
pub struct IdList {
    /// One word, such as `model` or `clip`.
    pub noun: &'static str,
    pub is_of_assets: bool,
    pub ids: Vec<Id>,
    pub clashes: Vec<Clash>,
}

pub struct Enum {
    pub name: String,
    pub values: Vec<Id>,
}

pub struct Record {
    pub name: String,
    pub is_row: bool,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub id: Id,
    pub field_type: Type,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Text,
    Int,
    Float,
    Bool,
    Color,
    Vector(usize),
    /// By its index in the module, as are a record and a table.
    Enum(usize),
    Record(usize),
    /// The key of a row of a table.
    Key(usize),
    List(Box<Type>),
    Optional(Box<Type>),
}

pub struct TableType<'a> {
    pub id: Id,
    pub table: Table<'a>,
    /// Such as `ItemsRow`, `ItemsKey` and `ItemsTable`.
    pub row_name: String,
    pub key_name: String,
    pub table_name: String,
    /// The index of its row among the module's records.
    pub row: usize,
    /// One for each row.
    pub keys: Vec<Id>,
}

impl IdList {
    /// Such as `ModelId`.
    pub fn type_name(&self) -> String {
        pascal_case(&[self.noun, "id"])
    }
}

impl TableType<'_> {
    /// Compilers crawl on more constants than this, and nobody picks a row from so many by name.
    const MAX_NAMED_KEYS: usize = 4096;

    pub fn key_field(&self) -> &str {
        &self.table.schema().key_field().name
    }

    pub fn has_int_key(&self) -> bool {
        self.table.schema().key_field().field_type.is_int()
    }

    /// The keys that get a constant: all, or none.
    pub fn named_keys(&self) -> &[Id] {
        if self.keys.len() <= Self::MAX_NAMED_KEYS { &self.keys } else { &[] }
    }

    /// A key as a number, or else as `string` writes it.
    pub fn key_literal(&self, key: &Id, string: fn(&str) -> String) -> String {
        if self.has_int_key() { key.name.clone() } else { string(&key.name) }
    }
}
