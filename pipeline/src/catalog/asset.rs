//! One asset or definition.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use voxcade_pack::{Blob, Kind};

use crate::cache::Cache;
use crate::diagnostic::Diagnostic;
use crate::job::Import;
use crate::json::{JsonFile, Pointer};
use crate::names::AssetId;
use crate::synthesis::Synthesis;

/// Where an asset comes from, and so where its bytes are.
#[derive(Clone)]
pub enum Origin {
    /// The entry with this index in an import's result.
    Import { import: Arc<Import>, entry: usize },
    /// A file that could not be imported. It keeps its name, so that references to it bring no more errors.
    FailedImport(PathBuf),
    /// An entry of a table. It has its `entry` once it has passed every check.
    Definition { file: Arc<JsonFile>, pointer: Pointer, entry: Option<DefinitionEntry> },
}

/// What a pack holds for a definition.
#[derive(Clone)]
pub enum DefinitionEntry {
    Ready(Blob),
    Synthesised(Arc<Synthesis>),
}

impl DefinitionEntry {
    pub fn blob(&self, cache: Option<&Cache>) -> &Blob {
        match self {
            Self::Ready(blob) => blob,
            Self::Synthesised(sound) => sound.blob(cache),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Ready(blob) => blob.bytes().len(),
            Self::Synthesised(sound) => sound.size(),
        }
    }
}

/// An asset or a definition of the project.
#[derive(Clone)]
pub struct Asset {
    pub origin: Origin,
    /// Its file's path under the source folder. A pack's patterns can match it by this.
    pub relative: String,
    /// They can also match it by this: an asset's name, or a definition's `TABLE/NAME`.
    pub alias: String,
    /// Sorted.
    pub uses: Vec<AssetId>,
    /// Whether it may go unused without a warning.
    pub keep: bool,
    /// Whether it has errors or needs something that has. It then goes into no pack.
    pub is_broken: bool,
}

/// What reports show of an asset or a definition.
#[derive(Clone, Debug)]
pub struct AssetInfo {
    /// Its kind and name.
    pub id: AssetId,
    /// The file that it comes from.
    pub path: PathBuf,
    /// Its bytes before compression, with its shapes or pixels.
    pub size: u64,
    /// The triangles in a model's heaviest frame.
    pub triangles: u64,
    /// What it refers to.
    pub uses: Vec<AssetId>,
}

impl Asset {
    pub fn import(&self) -> Option<&Arc<Import>> {
        match &self.origin {
            Origin::Import { import, .. } => Some(import),
            _ => None,
        }
    }

    /// The entry of a definition that has passed its checks, and is not synthesised.
    pub fn ready_entry(&self) -> Option<&Blob> {
        match &self.origin {
            Origin::Definition { entry: Some(DefinitionEntry::Ready(entry)), .. } => Some(entry),
            _ => None,
        }
    }

    pub fn path(&self) -> &Path {
        match &self.origin {
            Origin::Import { import, .. } => &import.job.source().path,
            Origin::FailedImport(path) => path,
            Origin::Definition { file, .. } => &file.path,
        }
    }

    pub fn aliases(&self) -> [&str; 2] {
        [&self.relative, &self.alias]
    }

    /// Whether its file may be in the folder without being meant as a source.
    pub fn is_optional(&self) -> bool {
        self.import().is_some_and(|import| import.job.source().is_optional)
    }

    pub fn is_generated(&self) -> bool {
        self.import().is_some_and(|import| import.result.is_generated)
    }

    /// Its bytes before compression, with all that its file gives.
    pub fn size(&self) -> u64 {
        match &self.origin {
            Origin::Import { import, .. } => import.result.size,
            Origin::Definition { entry: Some(entry), .. } => entry.size() as u64,
            _ => 0,
        }
    }

    /// An error in it as a whole.
    pub fn error(&self, message: impl ToString) -> Diagnostic {
        match &self.origin {
            Origin::Definition { file, pointer, .. } => file.key_error(pointer, message),
            _ => Diagnostic::error(self.path(), message),
        }
    }

    pub fn info(&self, id: &AssetId) -> AssetInfo {
        let triangles = match self.import() {
            Some(import) if id.kind == Kind::Model => import.result.triangles,
            _ => 0,
        };
        let path = self.path().to_owned();
        AssetInfo { id: id.clone(), path, size: self.size(), triangles, uses: self.uses.clone() }
    }
}
