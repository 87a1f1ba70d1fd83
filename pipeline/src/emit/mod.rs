//! Keeps a folder of files for other engines equal to the packs of a build.
//!
//! An asset that cannot be converted, or whose place is taken, stops no other and keeps its old files.

mod commit;
mod folder;
mod jobs;
mod paths;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use folder::{Folder, Staged};
use jobs::Job;
use paths::Claims;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use voxcade_pack::Pack;

use crate::bake::Outcome;
use crate::diagnostic::Diagnostic;
use crate::digest::Memo;
use crate::emitted::{Converted, EmittedAsset};
use crate::state::BuildState;

/// Where to emit, and what.
pub struct Emit<'a> {
    /// The folder to keep up to date.
    pub folder: &'a Path,
    /// The source folder.
    pub sources: &'a Path,
    /// The build.
    pub outcome: &'a Outcome,
}

/// What became of the folder.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Emitted {
    /// How many files the index lists.
    pub files: usize,
    /// How many of them are new or changed.
    pub written: usize,
    /// How many old ones are gone.
    pub removed: usize,
}

/// A job whose files are in the folder already, or are staged.
struct Prepared {
    converted: Arc<Converted>,
    staged: Vec<Staged>,
}

enum Failure {
    OfAsset(Diagnostic),
    /// Such as a full disk.
    OfFolder(Diagnostic),
}

impl Emit<'_> {
    /// Refuses a folder within the sources that holds some of them, since no later build would read those.
    pub fn check(&self) -> Result<(), Diagnostic> {
        let (Ok(folder), Ok(sources)) = (self.folder.canonicalize(), self.sources.canonicalize()) else {
            return Ok(());
        };
        let Ok(within) = folder.strip_prefix(&sources) else { return Ok(()) };
        let as_scanned = self.sources.join(within);
        let as_scanned = as_scanned.strip_prefix(".").unwrap_or(&as_scanned);
        let message = match self.outcome.source_paths().find(|path| path.starts_with(as_scanned)) {
            _ if folder == sources => "this is the source folder".to_owned(),
            Some(source) => format!("this folder holds sources, such as {}", source.display()),
            None => return Ok(()),
        };
        let help = "give `--emit` a folder of its own; nothing in it is read as a source".to_owned();
        Err(Diagnostic::error(self.folder, message).with_help(help))
    }

    /// `packs` are those of the build, each with its name. With `sync` the index waits for the disk.
    pub fn run(
        &self,
        packs: &[(String, Pack)],
        sync: bool,
        state: &mut BuildState,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Emitted, Diagnostic> {
        let jobs = jobs::list(packs, self)?;
        let state = &mut state.emitted;
        let folder = Folder::open(self.folder, self.sources, std::mem::take(&mut state.files))?;
        let last = state.conversions.take();
        let results: Vec<_> =
            jobs.par_iter().with_max_len(1).map(|job| prepare(job, &folder, &last)).collect();

        let mut claims = Claims::default();
        let mut assets = BTreeMap::new();
        let mut staged = Vec::new();
        let mut has_errors = self.outcome.diagnostics.iter().any(Diagnostic::is_error);
        for (job, result) in jobs.iter().zip(results) {
            let accepted = match result {
                Ok(prepared) => claim(job, &prepared.converted.assets[0], &mut claims).map(|()| prepared),
                Err(Failure::OfAsset(error)) => Err(error),
                Err(Failure::OfFolder(error)) => return Err(error),
            };
            match accepted {
                Ok(Prepared { converted, staged: own }) => {
                    diagnostics
                        .extend(converted.warnings.iter().map(|text| Diagnostic::warning(job.source, text)));
                    for asset in &converted.assets {
                        assets.entry(key_of(asset)).or_insert_with(|| asset.clone());
                    }
                    staged.extend(own);
                    state.conversions.insert(job.inputs, &converted);
                }
                Err(error) => {
                    diagnostics.push(error);
                    has_errors = true;
                }
            }
        }
        // An engine forgets its settings for a file that goes, and what is missing may only be broken.
        if has_errors {
            for old in folder.indexed().iter().filter(|old| claims.leaves_room_for(old)) {
                assets.entry(key_of(old)).or_insert_with(|| old.clone());
            }
        }
        let emitted = commit::commit(&folder, assets.into_values().collect(), &staged, sync)?;
        state.files = folder.take_digests();
        Ok(emitted)
    }
}

fn key_of(asset: &EmittedAsset) -> (String, String) {
    (asset.kind.clone(), asset.name.clone())
}

fn claim(job: &Job, asset: &EmittedAsset, claims: &mut Claims) -> Result<(), Diagnostic> {
    claims
        .claim(asset)
        .map_err(|clash| Diagnostic::error(job.source, clash).with_help("rename one".to_owned()))
}

fn prepare(job: &Job, folder: &Folder, last: &Memo<Converted>) -> Result<Prepared, Failure> {
    if let Some(converted) = last.get(job.inputs)
        && converted.assets[0].files.iter().all(|file| folder.holds(file))
    {
        return Ok(Prepared { converted, staged: Vec::new() });
    }
    let (converted, contents) =
        job.convert().map_err(|error| Failure::OfAsset(Diagnostic::error(job.source, error)))?;
    let mut staged = Vec::new();
    for (file, bytes) in converted.assets[0].files.iter().zip(contents) {
        if !folder.holds(file) {
            folder.check_place(&file.path).map_err(Failure::OfAsset)?;
            staged.push(folder.stage(file, &bytes).map_err(Failure::OfFolder)?);
        }
    }
    Ok(Prepared { converted: Arc::new(converted), staged })
}
