//! Tables of game data.

use std::sync::Arc;

use bevy_asset::Asset;
use bevy_reflect::TypePath;
use serde::de::DeserializeOwned;
use voxcade_pack::{Pack, Table};

/// A table of a pack. `AssetEvent::Modified` tells when to read it again.
#[derive(Asset, TypePath)]
pub struct TableAsset {
    pub(crate) pack: Arc<Pack>,
    pub(crate) name: String,
}

/// Why a table cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The pack is at fault.
    #[error(transparent)]
    Pack(#[from] voxcade_pack::Error),
    /// Its rows are not of the type that was asked for.
    #[error("the rows of the table `{0}` do not fit their Rust type: {1}")]
    Rows(String, serde_json::Error),
}

impl TableAsset {
    /// The table, with lookup by key. Each call checks all its rows, so keep what you need of it.
    pub fn table(&self) -> Result<Table<'_>, TableError> {
        Ok(self.pack.table(&self.name)?)
    }

    /// Its rows as your own type, in the order of their sources.
    pub fn rows<Row: DeserializeOwned>(&self) -> Result<Vec<Row>, TableError> {
        serde_json::from_str(&self.table()?.to_json())
            .map_err(|cause| TableError::Rows(self.name.clone(), cause))
    }
}
