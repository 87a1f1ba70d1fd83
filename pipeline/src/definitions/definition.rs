//! One definition on its way through a build.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use serde_json::Value;
use voxcade_pack::Kind;

use super::entities::Entity;
use super::linked::{Linked, Supplied};
use super::parse::ParsedFile;
use super::written::Written;
use crate::catalog::Catalog;
use crate::diagnostic::Diagnostic;
use crate::json::{JsonFile, Pointer};
use crate::names::AssetId;

static UNLINKED: LazyLock<Arc<Linked>> = LazyLock::new(Arc::default);

pub struct Definition {
    pub file: Arc<JsonFile>,
    parsed: Arc<ParsedFile>,
    index: usize,
    /// Empty until it is linked.
    pub linked: Arc<Linked>,
    /// Whether a sound is stored as its notes.
    pub as_notes: bool,
    pub is_broken: bool,
}

impl Definition {
    pub fn new(file: &Arc<JsonFile>, parsed: &Arc<ParsedFile>, index: usize, as_notes: bool) -> Self {
        Self {
            file: Arc::clone(file),
            parsed: Arc::clone(parsed),
            index,
            linked: Arc::clone(&UNLINKED),
            as_notes,
            is_broken: parsed.definitions[index].has_errors,
        }
    }

    pub fn written(&self) -> &Written {
        &self.parsed.definitions[self.index]
    }

    pub fn id(&self) -> &AssetId {
        &self.written().id
    }

    /// An error in the value at `pointer` within it.
    pub fn error(&self, pointer: &Pointer, message: impl ToString) -> Diagnostic {
        self.file.error(&self.written().pointer.join(pointer), message)
    }

    /// An error in the key of that value.
    pub fn key_error(&self, pointer: &Pointer, message: impl ToString) -> Diagnostic {
        self.file.key_error(&self.written().pointer.join(pointer), message)
    }
}

/// The index of each prefab, by its name.
pub fn prefab_indices(definitions: &[Definition]) -> HashMap<&str, usize> {
    let mut indices = HashMap::default();
    for (index, definition) in definitions.iter().enumerate() {
        if definition.id().kind == Kind::Prefab {
            indices.insert(definition.id().name.as_str(), index);
        }
    }
    indices
}

/// A definition of a base pack, if it can be read.
pub fn base_value(catalog: &Catalog, id: &AssetId) -> Option<Value> {
    serde_json::from_str(catalog.base.get(id)?.text(id.kind, &id.name).ok()?).ok()
}

/// The linked prefabs of the project.
pub struct Prefabs<'a> {
    definitions: &'a [Definition],
    indices: HashMap<&'a str, usize>,
}

impl<'a> Prefabs<'a> {
    pub fn new(definitions: &'a [Definition]) -> Self {
        Self { definitions, indices: prefab_indices(definitions) }
    }

    /// What an entity has before a definition changes it, if that is known.
    pub fn supplied_by(&self, entity: &Entity, catalog: &Catalog) -> Option<Cow<'a, Supplied>> {
        match entity {
            Entity::OfPrefab(name) => match self.indices.get(name.as_str()) {
                Some(&index) => Some(Cow::Borrowed(&self.definitions[index].linked.supplied)),
                None => {
                    let prefab = base_value(catalog, &AssetId::new(Kind::Prefab, name))?;
                    Some(Cow::Owned(Supplied::of(&prefab)))
                }
            },
            Entity::Empty => Some(Cow::Owned(Supplied::default())),
            Entity::Unknown => None,
        }
    }
}
