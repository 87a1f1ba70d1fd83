//! Makes the module for a pack or a folder.

use std::collections::{BTreeMap, BTreeSet};

use pipeline::{AssetId, Diagnostic};
use voxcade_pack::{FieldType, Kind, Table, TableField};

use super::identifiers::{Id, Namer, identify, identify_assets};
use super::module::{Enum, Field, IdList, Module, Record, TableType, Type};
use crate::contents::Contents;

/// The names of two words or more that the generated code uses, in any language.
const LIBRARY_TYPES: [&str; 8] =
    ["AsRef", "PartialEq", "PartialOrd", "ToString", "ReadonlyMap", "TypeError", "TableJson", "TableReader"];

pub fn gather(contents: &Contents) -> Result<Module<'_>, Diagnostic> {
    let assets = contents.assets()?;
    let mut builder = Builder::default();
    builder.add_assets(&assets);
    builder.add_labels(contents, &assets)?;
    for name in LIBRARY_TYPES {
        builder.namer.claim(name);
    }
    let names = assets.iter().filter(|id| id.kind == Kind::Table).map(|id| id.name.clone());
    for id in identify("table", names.collect::<BTreeSet<_>>()) {
        if let Some(table) = contents.table(&id.name)? {
            builder.add_table(id, table);
        }
    }
    for index in 0..builder.module.tables.len() {
        builder.add_row(index);
    }
    Ok(builder.module)
}

#[derive(Default)]
struct Builder<'a> {
    module: Module<'a>,
    namer: Namer,
    /// Into the module's tables, by name.
    table_indices: BTreeMap<String, usize>,
}

impl<'a> Builder<'a> {
    fn add_list(&mut self, list: IdList) {
        self.namer.claim(&list.type_name());
        self.module.id_lists.push(list);
    }

    fn add_assets(&mut self, assets: &[AssetId]) {
        let mut by_kind = BTreeMap::<Kind, Vec<String>>::new();
        for id in assets.iter().filter(|id| id.kind != Kind::Game) {
            by_kind.entry(id.kind).or_default().push(id.name.clone());
        }
        for (kind, names) in by_kind {
            let (ids, clashes) = identify_assets(names);
            self.add_list(IdList { noun: kind.name(), is_of_assets: true, ids, clashes });
        }
    }

    /// Those of all models and sprites together, since many have a `walk` or a `muzzle`.
    fn add_labels(&mut self, contents: &Contents, assets: &[AssetId]) -> Result<(), Diagnostic> {
        let mut clips = BTreeSet::new();
        let mut parts = BTreeSet::new();
        let mut points = BTreeSet::new();
        let mut events = BTreeSet::new();
        for id in assets {
            let labels = contents.labels(id)?;
            clips.extend(labels.clips);
            parts.extend(labels.parts);
            points.extend(labels.attachments);
            events.extend(labels.events);
        }
        for (noun, names) in [("clip", clips), ("part", parts), ("attachment", points), ("event", events)] {
            let ids = identify(noun, names.into_iter().filter(|name| !name.is_empty()));
            if !ids.is_empty() {
                self.add_list(IdList { noun, is_of_assets: false, ids, clashes: Vec::new() });
            }
        }
        Ok(())
    }

    /// Every table gets these names before any field can take one.
    fn add_table(&mut self, id: Id, table: Table<'a>) {
        let stem = id.pascal_case();
        let keys = identify("key", table.keys().map(|key| key.to_string()));
        self.table_indices.insert(id.name.clone(), self.module.tables.len());
        self.module.tables.push(TableType {
            row_name: self.namer.claim(&format!("{stem}Row")),
            key_name: self.namer.claim(&format!("{stem}Key")),
            table_name: self.namer.claim(&format!("{stem}Table")),
            id,
            table,
            row: 0,
            keys,
        });
    }

    fn add_row(&mut self, index: usize) {
        let table = &self.module.tables[index];
        let name = table.row_name.clone();
        let stem = table.id.pascal_case();
        let declared = table.table.schema().fields.clone();
        let fields = self.fields(&stem, &declared);
        self.module.tables[index].row = self.module.records.len();
        self.module.records.push(Record { name, is_row: true, fields });
    }

    /// A type that a field declares is called `stem` and then as the field is.
    fn fields(&mut self, stem: &str, declared: &[TableField]) -> Vec<Field> {
        let ids = identify("field", declared.iter().map(|field| field.name.clone()));
        let mut fields = Vec::new();
        for (id, field) in ids.into_iter().zip(declared) {
            let field_type = self.type_of(&format!("{stem}{}", id.pascal_case()), field);
            fields.push(Field { id, field_type });
        }
        fields
    }

    fn type_of(&mut self, name: &str, field: &TableField) -> Type {
        let plain = match &field.field_type {
            FieldType::Float => Type::Float,
            FieldType::Bool => Type::Bool,
            FieldType::Color => Type::Color,
            FieldType::Vector { size } => Type::Vector(*size),
            FieldType::List { of } => Type::List(Box::new(self.type_of(name, of))),
            FieldType::Enum { values } => {
                let values = identify("value", values.iter().cloned());
                self.module.enums.push(Enum { name: self.namer.claim(name), values });
                Type::Enum(self.module.enums.len() - 1)
            }
            FieldType::Record { fields } => {
                let name = self.namer.claim(name);
                let fields = self.fields(&name, fields);
                self.module.records.push(Record { name, is_row: false, fields });
                Type::Record(self.module.records.len() - 1)
            }
            FieldType::Ref { table, .. } if let Some(index) = self.table_index(table) => Type::Key(index),
            other if other.is_int() => Type::Int,
            _ => Type::Text,
        };
        if field.optional { Type::Optional(Box::new(plain)) } else { plain }
    }

    /// None for a table that only a base pack has.
    fn table_index(&self, name: &str) -> Option<usize> {
        self.table_indices.get(name).copied()
    }
}
