//! What one build keeps for the next, so that a save costs little more than its own file.

use std::collections::HashMap;
use std::sync::Arc;

use voxcade_pack::Kind;

use crate::Diagnostic;
use crate::assemble::Atlases;
use crate::body::Body;
use crate::catalog::{Asset, Catalog};
use crate::imported::Imported;
use crate::stamp::Stamp;

/// What the last build read and made.
#[derive(Default)]
pub struct Memory {
    /// The stamp of the manifest and the base packs. The rest holds only while that does.
    pub(super) settings: Option<Stamp>,
    /// By the stamp of each job's files.
    pub(super) imports: HashMap<Stamp, Known>,
    pub(super) atlases: Atlases,
    pub(super) linked: Option<Linked>,
}

/// What is known of a job whose files have not changed.
#[derive(Clone, Default)]
pub(super) struct Known {
    /// The name of its cache entry.
    pub key: Option<blake3::Hash>,
    pub imported: Option<Arc<Imported>>,
}

/// A catalog with its definitions in it, none of which had an error.
pub(super) struct Linked {
    pub texts: Stamp,
    pub catalog: Catalog,
    pub warnings: Vec<Diagnostic>,
}

impl Linked {
    /// The linked catalog with the art and sounds of `fresh`, if definitions cannot tell those from its own.
    pub fn with_imports(mut self, fresh: &Catalog) -> Option<Self> {
        let own = self.catalog.assets.iter_mut().filter(|(_, asset)| asset.imported.is_some());
        let mut own: Vec<_> = own.collect();
        if own.len() != fresh.assets.len() {
            return None;
        }
        for ((id, old), (new_id, new)) in own.iter_mut().zip(&fresh.assets) {
            let (before, after) = (old.imported.as_ref()?, new.imported.as_ref()?);
            let checksum = |asset: &Asset| asset.body.as_ref().map(Body::checksum);
            if *id != new_id
                || old.place != new.place
                || before.labels != after.labels
                || id.0 == Kind::Script && checksum(old) != checksum(new)
            {
                return None;
            }
            (old.body, old.imported) = (Some(new.body.clone()?), new.imported.clone());
        }
        Some(self)
    }
}
