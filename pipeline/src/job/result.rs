//! What a build knows of an import without having its bytes at hand.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use voxcade_pack::{Blob, Font, Kind};

use crate::cache::Cached;
use crate::imported::{Imported, Item, Labels};
use crate::names::kind_number;
use crate::trimmed::Waiting;

/// A pack entry, without its bytes.
#[derive(Clone, Serialize, Deserialize)]
pub struct EntryInfo {
    #[serde(with = "kind_number")]
    pub kind: Kind,
    pub name: String,
    /// Before compression.
    pub size: usize,
    pub checksum: [u8; 16],
}

impl EntryInfo {
    pub fn of(kind: Kind, name: String, blob: &Blob) -> Self {
        Self { kind, name, size: blob.bytes().len(), checksum: blob.checksum() }
    }

    /// What describes each item, and the bytes of each.
    pub fn split(items: Vec<Item>) -> (Vec<Self>, Vec<Blob>) {
        items.into_iter().map(|Item { kind, name, blob }| (Self::of(kind, name, &blob), blob)).unzip()
    }
}

/// All that the catalog and the checks need of an import.
#[derive(Default, Serialize, Deserialize)]
pub struct ImportResult {
    /// Named as the items of an [`Imported`] are.
    pub entries: Vec<EntryInfo>,
    pub warnings: Vec<String>,
    pub notes: Vec<String>,
    /// Of all its entries before compression, with pictures counted as their pixels.
    pub size: u64,
    /// In a model's heaviest frame.
    pub triangles: u64,
    pub labels: Labels,
    /// Those that a font has glyphs for.
    pub characters: String,
    /// Whether voxbake wrote the file, which is then no source.
    pub is_generated: bool,
    /// One for each entry, if they are in memory.
    #[serde(skip)]
    pub(super) blobs: OnceLock<Vec<Blob>>,
}

impl Cached for ImportResult {
    const TYPE: &str = "import";
}

impl ImportResult {
    /// The result, and the bytes of its entries.
    pub(super) fn split(imported: Imported) -> (Self, Vec<Blob>) {
        let fonts = imported.items.iter().filter(|item| item.kind == Kind::Font);
        let fonts = fonts.filter_map(|item| serde_json::from_slice::<Font>(item.blob.bytes()).ok());
        let characters = fonts.flat_map(|font| font.glyphs.into_keys()).collect();
        let size_of = |item: &Item| match item.kind {
            Kind::Page => Waiting::decode(&item.blob).page_bytes(),
            _ => item.blob.bytes().len() as u64,
        };
        let size = imported.items.iter().map(size_of).sum();
        let (entries, blobs) = EntryInfo::split(imported.items);
        let result = Self {
            entries,
            size,
            warnings: imported.warnings,
            notes: imported.notes,
            triangles: imported.triangles,
            labels: imported.labels,
            characters,
            ..Self::default()
        };
        (result, blobs)
    }

    /// Its entries that are assets, each after its index.
    pub fn assets(&self) -> impl Iterator<Item = (usize, &EntryInfo)> {
        self.entries.iter().enumerate().filter(|(_, entry)| entry.kind.is_asset())
    }

    /// Whether the two differ only in their bytes, sizes and triangles.
    pub fn has_interface_of(&self, other: &Self) -> bool {
        fn names(result: &ImportResult) -> impl Iterator<Item = (Kind, &str)> {
            result.assets().map(|(_, entry)| (entry.kind, &*entry.name))
        }
        let Self { warnings, notes, labels, characters, is_generated, .. } = self;
        names(self).eq(names(other))
            && *warnings == other.warnings
            && *notes == other.notes
            && *labels == other.labels
            && *characters == other.characters
            && *is_generated == other.is_generated
    }

    /// The memory that its blobs take.
    pub fn blob_bytes(&self) -> u64 {
        self.entries.iter().map(|entry| entry.size as u64).sum()
    }

    pub fn has_pictures(&self) -> bool {
        self.entries.iter().any(|entry| entry.kind == Kind::Page)
    }
}
