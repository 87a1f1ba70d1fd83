//! The definition files of a source folder, as they were at one time.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use pipeline::{AssetId, Diagnostic, JsonText, Location, normalize};
use serde_json::{Map, Value};
use voxcade_defs::{Kind, Step};

use crate::error::EditError;

/// The kinds that the editor writes, each with its key in a file.
const TABLES: [(Kind, &str); 4] =
    [(Kind::Level, "levels"), (Kind::Prefab, "prefabs"), (Kind::Path, "paths"), (Kind::Pattern, "patterns")];

pub fn is_edited(kind: Kind) -> bool {
    TABLES.iter().any(|(own, _)| *own == kind)
}

pub fn key(key: &str) -> Step {
    Step::Key(key.to_owned())
}

fn table_of(kind: Kind) -> &'static str {
    TABLES.iter().find(|(own, _)| *own == kind).map_or("", |(_, table)| table)
}

struct SourceFile {
    bytes: Rc<[u8]>,
    /// Why it cannot be read. Its definitions are then those that it last had.
    mistake: Option<Diagnostic>,
    definitions: BTreeMap<AssetId, Value>,
}

/// A clone shares its files, so an edit is made on a clone and then compared.
#[derive(Clone)]
pub struct Folder {
    dir: PathBuf,
    files: BTreeMap<PathBuf, Rc<SourceFile>>,
}

impl Folder {
    pub fn new(dir: &Path) -> Self {
        Self { dir: dir.to_owned(), files: BTreeMap::new() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.files.keys()
    }

    pub fn bytes(&self, path: &Path) -> Option<&Rc<[u8]>> {
        Some(&self.files.get(path)?.bytes)
    }

    /// Takes in what a file holds, or that it is gone.
    pub fn put(&mut self, path: &Path, bytes: Option<Rc<[u8]>>) {
        let old = self.files.remove(path);
        let Some(bytes) = bytes else { return };
        let file = match JsonText::decode(path, &bytes).value() {
            Ok(root) => SourceFile { bytes, mistake: None, definitions: definitions_in(root) },
            Err(mistake) => {
                let definitions = old.map(|old| old.definitions.clone()).unwrap_or_default();
                SourceFile { bytes, mistake: Some(mistake), definitions }
            }
        };
        self.files.insert(path.to_owned(), Rc::new(file));
    }

    /// The file that defines something.
    pub fn home(&self, id: &AssetId) -> Option<&Path> {
        self.files.iter().find(|(_, file)| file.definitions.contains_key(id)).map(|(path, _)| &**path)
    }

    /// A definition as it is written, unless it is a base pack's.
    pub fn written(&self, id: &AssetId) -> Option<&Value> {
        self.files.values().find_map(|file| file.definitions.get(id))
    }

    pub fn definitions(&self, kind: Kind) -> impl Iterator<Item = (&AssetId, &Value)> {
        self.files.values().flat_map(|file| &file.definitions).filter(move |(id, _)| id.kind == kind)
    }

    /// The comments that head the paragraphs of one of a definition's lists.
    pub fn headings(&self, id: &AssetId, list: &str) -> Vec<(usize, String)> {
        let text = self.home(id).and_then(|path| self.text(path).ok());
        text.map_or_else(Vec::new, |text| text.headings(&within(id, &[key(list)])))
    }

    /// The definition that is written at a place, and the way to that place within it.
    pub fn locate(&self, path: &Path, location: &Location) -> Option<(AssetId, Vec<Step>)> {
        let steps = self.text(path).ok()?.path_at(location);
        let [Step::Key(table), Step::Key(name), rest @ ..] = &steps[..] else { return None };
        let &(kind, _) = TABLES.iter().find(|(_, own)| own == table)?;
        Some((AssetId { kind, name: name.clone() }, rest.to_vec()))
    }

    /// Makes `path` within a definition lead to `value`.
    pub fn set(&mut self, id: &AssetId, path: &[Step], value: &Value) -> Result<(), EditError> {
        self.change(id, path, |text, path| text.set(path, value))
    }

    /// Edits the file of a definition. `edit` gets the way from the top of the file to `path` within it.
    pub fn change(
        &mut self,
        id: &AssetId,
        path: &[Step],
        edit: impl FnOnce(&mut JsonText, &[Step]) -> Result<(), Diagnostic>,
    ) -> Result<(), EditError> {
        let home = self.home(id).ok_or_else(|| EditError::Missing(id.clone()))?.to_owned();
        let mut text = self.text(&home)?;
        edit(&mut text, &within(id, path))?;
        self.put(&home, Some(text.encode().into()));
        Ok(())
    }

    /// Adds a definition to the file of `neighbour`, or else to a new file that is named after it.
    pub fn add(&mut self, id: &AssetId, value: &Value, neighbour: Option<&AssetId>) -> Result<(), EditError> {
        let home = match neighbour.and_then(|neighbour| self.home(neighbour)) {
            Some(home) => home.to_owned(),
            None => self.new_file(id),
        };
        let mut text = self.text(&home)?;
        let table = [key(table_of(id.kind))];
        if !text.value()?[table_of(id.kind)].is_object() {
            text.set(&table, &Value::Object(Map::new()))?;
        }
        text.set_on_own_line(&table, &id.name, value)?;
        self.put(&home, Some(text.encode().into()));
        Ok(())
    }

    /// It holds an empty definition, laid out so that each key that is added gets a line.
    fn new_file(&mut self, id: &AssetId) -> PathBuf {
        let table = table_of(id.kind);
        let stem = voxcade_files::slug(&id.name);
        let mut path = self.dir.join(table).join(format!("{stem}.json"));
        let mut count = 1;
        let is_device = voxcade_files::is_device_name(&stem);
        while (is_device && count == 1) || path.exists() || self.files.contains_key(&path) {
            count += 1;
            path.set_file_name(format!("{stem}-{count}.json"));
        }
        let name = Value::from(&*id.name);
        let text = format!("{{\n  \"{table}\": {{\n    {name}: {{\n    }}\n  }}\n}}\n");
        self.put(&path, Some(text.into_bytes().into()));
        path
    }

    fn text(&self, path: &Path) -> Result<JsonText, Diagnostic> {
        match self.files.get(path) {
            Some(file) => file.mistake.clone().map_or_else(|| Ok(JsonText::decode(path, &file.bytes)), Err),
            None => Err(Diagnostic::error(path, "it holds no definition")),
        }
    }
}

fn within(id: &AssetId, path: &[Step]) -> Vec<Step> {
    [&[key(table_of(id.kind)), key(&id.name)], path].concat()
}

fn definitions_in(mut root: Value) -> BTreeMap<AssetId, Value> {
    let mut definitions = BTreeMap::new();
    for (kind, table) in TABLES {
        let Some(Value::Object(entries)) = root.get_mut(table).map(Value::take) else { continue };
        for (name, value) in entries {
            definitions.insert(AssetId { kind, name: normalize(&name) }, value);
        }
    }
    definitions
}
