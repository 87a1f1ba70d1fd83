//! What a pack or a source folder holds, for the commands that take either.

use std::path::{Path, PathBuf};

use pipeline::{AssetId, Diagnostic, GENERATED_MARK, Labels, Options, Outcome};
use voxcade_pack::{Error, Kind, Pack, Table};

use crate::arguments::cache_dir;

pub enum Contents {
    Pack { pack: Pack, path: PathBuf },
    Folder(Box<Outcome>),
}

impl Contents {
    /// A folder is baked, over the packs in `base`.
    pub fn open(input: &Path, base: Vec<PathBuf>) -> Result<Self, Diagnostic> {
        if input.is_file() {
            let pack = Pack::open(input).map_err(|error| Diagnostic::error(input, error))?;
            return Ok(Self::Pack { pack, path: input.to_owned() });
        }
        let options = Options { dir: input.to_owned(), cache: cache_dir(None), base, ..Options::default() };
        Ok(Self::Folder(Box::new(pipeline::bake(&options, &|_, _| {}))))
    }

    /// What baking a folder found.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Pack { .. } => &[],
            Self::Folder(outcome) => &outcome.diagnostics,
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics().iter().filter(|found| found.is_error())
    }

    /// All that people made. Generated ids have no id of their own, or writing them would change them.
    pub fn assets(&self) -> Result<Vec<AssetId>, Diagnostic> {
        match self {
            Self::Pack { pack, path } => authored(pack).map_err(|error| Diagnostic::error(path, error)),
            Self::Folder(outcome) => Ok(outcome.authored().cloned().collect()),
        }
    }

    /// None if it has errors in its folder.
    pub fn table(&self, name: &str) -> Result<Option<Table<'_>>, Diagnostic> {
        match self {
            Self::Pack { pack, path } => {
                pack.table(name).map(Some).map_err(|error| Diagnostic::error(path, error))
            }
            Self::Folder(outcome) => Ok(outcome.table(name)),
        }
    }

    /// The clips, parts and attachment points of an asset.
    pub fn labels(&self, id: &AssetId) -> Result<Labels, Diagnostic> {
        match self {
            Self::Pack { pack, path } => labels(pack, id).map_err(|error| Diagnostic::error(path, error)),
            Self::Folder(outcome) => Ok(outcome.labels(id).unwrap_or_default().into_owned()),
        }
    }
}

fn authored(pack: &Pack) -> Result<Vec<AssetId>, Error> {
    let mut assets = Vec::new();
    for entry in pack.entries()?.into_iter().filter(|entry| entry.kind.is_asset()) {
        let is_generated = entry.kind == Kind::Script
            && pack.text(entry.kind, &entry.name)?.lines().take(2).any(|line| line.contains(GENERATED_MARK));
        if !is_generated {
            assets.push(AssetId { kind: entry.kind, name: entry.name });
        }
    }
    Ok(assets)
}

fn labels(pack: &Pack, id: &AssetId) -> Result<Labels, Error> {
    Ok(match id.kind {
        Kind::Model => Labels::of_model(&pack.model(&id.name)?),
        Kind::Sprite => Labels::of_sprite(&pack.sprite(&id.name)?),
        _ => Labels::default(),
    })
}
