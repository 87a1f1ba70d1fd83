//! Gathers the declarations of each table, and finds its schema, its files and the tables that it refers to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::Value;
use voxcade_pack::{FieldType, Kind, Pack, Table, TableField, TableSchema};

use super::declare::Declaration;
use super::files::{RowFile, RowFiles};
use crate::catalog::{Asset, Catalog, Origin};
use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer};
use crate::names::{AdviceQuota, AssetId, list_some};

/// A declaration with its file.
pub struct Declared<'a> {
    pub file: &'a Arc<JsonFile>,
    /// The file's path under the source folder.
    pub relative: &'a str,
    pub declaration: &'a Declaration,
}

/// What an item of `rows` is.
pub enum Feed<'a> {
    Row { pointer: Pointer, row: Value },
    File { relative: &'a String, file: &'a RowFile },
}

/// The rows of one declaration.
pub struct Part<'a> {
    pub declared: &'a Declared<'a>,
    pub feeds: Vec<Feed<'a>>,
}

/// All that one table is made from.
pub struct Plan<'a> {
    pub id: AssetId,
    pub schema: TableSchema,
    /// The first is the one with the fields, if any has them.
    pub parts: Vec<Part<'a>>,
    /// The pack whose table of this name gives the first rows.
    pub base: Option<Arc<Pack>>,
    /// The tables that its fields refer to.
    pub targets: BTreeSet<AssetId>,
    /// Whether a file or a table that it names is missing.
    pub has_errors: bool,
}

impl<'a> Part<'a> {
    /// Each after its path under the source folder.
    pub fn files(&self) -> impl Iterator<Item = (&'a String, &'a RowFile)> {
        self.feeds.iter().filter_map(|feed| match *feed {
            Feed::File { relative, file } => Some((relative, file)),
            Feed::Row { .. } => None,
        })
    }
}

impl<'a> Plan<'a> {
    /// Those of all its parts.
    pub fn files(&self) -> impl Iterator<Item = (&'a String, &'a RowFile)> {
        self.parts.iter().flat_map(Part::files)
    }
}

impl Declared<'_> {
    pub fn error(&self, pointer: &Pointer, message: impl ToString) -> Diagnostic {
        self.file.error(&self.declaration.pointer.join(pointer), message)
    }

    fn asset(&self) -> Asset {
        let Declaration { name, pointer, .. } = self.declaration;
        Asset {
            origin: Origin::Definition { file: Arc::clone(self.file), pointer: pointer.clone(), entry: None },
            relative: self.relative.to_owned(),
            alias: format!("tables/{name}"),
            uses: Vec::new(),
            keep: true,
            is_broken: true,
        }
    }
}

/// Gives every table its name in the catalog. One whose declaration has errors gets no plan.
pub fn plan_all<'a>(
    all: &'a [Declared<'a>],
    files: &'a RowFiles,
    catalog: &mut Catalog,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Plan<'a>> {
    let mut by_name = BTreeMap::<&str, Vec<&Declared>>::new();
    for declared in all {
        by_name.entry(&declared.declaration.name).or_default().push(declared);
    }
    let mut plans = Vec::new();
    let mut undeclared = Vec::new();
    let mut quota = AdviceQuota::default();
    for (name, mut group) in by_name {
        group.sort_by_key(|declared| declared.declaration.schema.is_none());
        let id = AssetId::new(Kind::Table, name);
        let has_errors = group.iter().any(|declared| declared.declaration.has_errors);
        if !has_errors && group[0].declaration.schema.is_none() && !catalog.base.contains_key(&id) {
            undeclared.extend(group);
        } else if let Err(error) = catalog.add(id.clone(), group[0].asset()) {
            diagnostics.push(error);
        } else if !has_errors {
            match plan(id, &group, files, catalog, &mut quota, diagnostics) {
                Ok(plan) => plans.push(plan),
                Err(error) => diagnostics.push(error),
            }
        }
    }
    for declared in
        undeclared.iter().filter(|declared| !catalog.may_be_unparsed(Kind::Table, &declared.declaration.name))
    {
        let name = &declared.declaration.name;
        let message =
            format!("these rows were skipped, because nothing declares the `fields` of a table `{name}`");
        let help = quota
            .advise(|| catalog.advice(Kind::Table, name))
            .unwrap_or_else(|| "add them, or bake a mod with `--base`".to_owned());
        diagnostics.push(
            declared.file.key_error(&declared.declaration.pointer, message).into_warning().with_help(help),
        );
    }
    resolve_references(&mut plans, catalog, diagnostics);
    plans
}

fn base_table<'a>(pack: &'a Pack, name: &str, declared: &Declared) -> Result<Table<'a>, Diagnostic> {
    pack.table(name).map_err(|error| declared.error(&Pointer::default(), format!("in a base pack, {error}")))
}

fn plan<'a>(
    id: AssetId,
    group: &[&'a Declared<'a>],
    files: &'a RowFiles,
    catalog: &Catalog,
    quota: &mut AdviceQuota,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Plan<'a>, Diagnostic> {
    let first = group[0];
    let own_schema = &first.declaration.schema;
    let differs =
        |other: &&&Declared| other.declaration.schema.is_some() && other.declaration.schema != *own_schema;
    if let Some(other) = group.iter().find(differs) {
        let fields = Pointer::to_key("fields");
        let help = format!(
            "to add rows, leave `fields` out here; the others are at {}",
            first.error(&fields, "").place()
        );
        return Err(other.error(&fields, format!("the {id} already has other fields")).with_help(help));
    }
    let base = catalog.base.get(&id);
    let schema = match (own_schema, base) {
        (None, Some(base)) => base_table(base, &id.name, first)?.schema().clone(),
        _ => serde_json::from_str(own_schema.as_deref().unwrap_or_default())
            .map_err(|error| first.error(&Pointer::to_key("fields"), error))?,
    };
    let is_replaced = group.iter().any(|declared| declared.declaration.replaces);
    let base = base.filter(|_| !is_replaced).cloned();
    let errors_before = diagnostics.len();
    let mut seen_files = BTreeSet::new();
    let mut parts = Vec::new();
    for &declared in group {
        let mut feeds = feeds(declared, files, quota, diagnostics);
        // A pattern may take in a file that is also named by itself.
        feeds.retain(|feed| match feed {
            Feed::File { relative, .. } => seen_files.insert((*relative, &declared.declaration.sheets)),
            Feed::Row { .. } => true,
        });
        parts.push(Part { declared, feeds });
    }
    let has_errors = diagnostics.len() > errors_before;
    Ok(Plan { id, schema, parts, base, targets: BTreeSet::new(), has_errors })
}

fn feeds<'a>(
    declared: &Declared,
    files: &'a RowFiles,
    quota: &mut AdviceQuota,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Feed<'a>> {
    let rows = Pointer::to_key("rows");
    let items: Vec<(Pointer, Value)> =
        match serde_json::from_str(&declared.declaration.rows).unwrap_or_default() {
            Value::Null => Vec::new(),
            Value::Array(items) => {
                items.into_iter().enumerate().map(|(index, item)| (rows.index(index), item)).collect()
            }
            path => vec![(rows, path)],
        };
    let mut feeds = Vec::new();
    for (pointer, item) in items {
        let Value::String(path) = &item else {
            feeds.push(Feed::Row { pointer: declared.declaration.pointer.join(&pointer), row: item });
            continue;
        };
        match files.find(path) {
            Ok(found) => {
                let others = found.into_iter().filter(|(relative, _)| *relative != declared.relative);
                feeds.extend(others.map(|(relative, file)| Feed::File { relative, file }));
            }
            Err(error) => {
                diagnostics.push(declared.error(&pointer, &error).with_help(files.advice(&error, quota)))
            }
        }
    }
    feeds
}

/// Visits the `table` and the `int_key` of each `ref` among `fields`, with the way to its declaration.
fn visit_references(
    fields: &mut [TableField],
    owner: &Pointer,
    visit: &mut impl FnMut(&Pointer, &mut String, &mut bool),
) {
    for field in fields {
        let is_item = field.name.is_empty();
        let pointer = if is_item { owner.key("of") } else { owner.key("fields").key(&field.name) };
        match &mut field.field_type {
            FieldType::Ref { table, int_key } => visit(&pointer.key("table"), table, int_key),
            FieldType::List { of } => visit_references(std::slice::from_mut(of), &pointer, visit),
            FieldType::Record { fields } => visit_references(fields, &pointer, visit),
            _ => {}
        }
    }
}

/// Gives each `ref` the full name of its table, and the type of that table's key.
fn resolve_references(plans: &mut Vec<Plan>, catalog: &Catalog, diagnostics: &mut Vec<Diagnostic>) {
    let tables: Vec<_> = catalog.own_of_kind(Kind::Table).map(|(id, _)| &id.name).collect();
    let mut quota = AdviceQuota::default();
    for plan in plans.iter_mut() {
        let declared = plan.parts[0].declared;
        visit_references(&mut plan.schema.fields, &Pointer::default(), &mut |pointer, table, _| {
            if let Some(name) = catalog.find(Kind::Table, table) {
                name.clone_into(table);
                plan.targets.insert(AssetId::new(Kind::Table, name));
                return;
            }
            plan.has_errors = true;
            if !catalog.may_be_unparsed(Kind::Table, table) {
                let help = quota
                    .advise(|| catalog.advice(Kind::Table, table))
                    .unwrap_or_else(|| format!("there are {}", list_some(tables.iter())));
                diagnostics.push(
                    declared.error(pointer, format!("there is no table named `{table}`")).with_help(help),
                );
            }
        });
    }
    let mut key_types: BTreeMap<String, FieldType> = BTreeMap::new();
    for plan in plans.iter() {
        key_types.insert(plan.id.name.clone(), plan.schema.key_field().field_type.clone());
    }
    plans.retain(|plan| {
        let mut base_only = plan.targets.iter().filter(|id| !catalog.assets.contains_key(id));
        base_only.all(|id| match base_table(&catalog.base[id], &id.name, plan.parts[0].declared) {
            Ok(table) => {
                key_types.insert(id.name.clone(), table.schema().key_field().field_type.clone());
                true
            }
            Err(error) => {
                diagnostics.push(error);
                false
            }
        })
    });
    let int_keyed = tables_with_int_keys(&key_types);
    for plan in plans {
        visit_references(&mut plan.schema.fields, &Pointer::default(), &mut |_, table, int_key| {
            *int_key = int_keyed.contains(table.as_str());
        });
    }
}

/// A key may itself refer to another table, and is then of the same type as that one's.
fn tables_with_int_keys(key_types: &BTreeMap<String, FieldType>) -> BTreeSet<&str> {
    let mut referrers = BTreeMap::<&str, Vec<&str>>::new();
    let mut pending = Vec::new();
    for (name, key_type) in key_types {
        if key_type.is_int() {
            pending.push(name.as_str());
        } else if let FieldType::Ref { table, .. } = key_type {
            referrers.entry(table).or_default().push(name);
        }
    }
    let mut found = BTreeSet::new();
    while let Some(name) = pending.pop() {
        found.insert(name);
        pending.extend(referrers.remove(name).unwrap_or_default());
    }
    found
}
