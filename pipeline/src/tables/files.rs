//! The files that tables can take rows from.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::catalog::reference_name;
use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::formats::sheet::MAX_SHEET_SIZE;
use crate::formats::{Content, Format};
use crate::names::{AdviceQuota, last_part, suggest};
use crate::pattern::{Pattern, PatternError, Patterns};
use crate::scan::Scan;
use crate::stamp::{FileDigests, FileStamp};

#[derive(Clone)]
pub struct RowFile {
    pub path: PathBuf,
    pub format: &'static Format,
    stamp: Option<FileStamp>,
}

/// By their paths under the source folder. The manifest has no say: a file is read if a table names it.
pub struct RowFiles {
    files: BTreeMap<String, RowFile>,
    /// Their paths in small letters, as patterns see them, each with the path as it is. Sorted.
    in_lowercase: OnceLock<Vec<(String, String)>>,
}

/// A file that a table names.
pub struct HashedFile {
    pub file: RowFile,
    pub digest: Digest,
    /// Unless its stamp told its digest.
    bytes: Option<Vec<u8>>,
}

/// By their paths under the source folder.
pub type HashedFiles<'a> = BTreeMap<&'a String, HashedFile>;

/// Why a path in `rows` gives no file.
#[derive(Debug, thiserror::Error)]
pub enum NoFile {
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("`{0}` matches no file of rows")]
    NoMatch(String),
    #[error("there is no file `{0}` in the source folder")]
    Missing(String),
    #[error("rows cannot be read from `{0}`")]
    Format(String),
}

fn can_hold_rows(format: &Format) -> bool {
    format.holds(Content::Sheet) || format.holds(Content::Definitions)
}

impl RowFiles {
    pub fn of(scan: &Scan) -> Self {
        let mut files = BTreeMap::new();
        for source in &scan.sources {
            if can_hold_rows(source.format) {
                let file = RowFile { path: source.path.clone(), format: source.format, stamp: source.stamp };
                files.insert(source.relative.clone(), file);
            }
        }
        Self { files, in_lowercase: OnceLock::new() }
    }

    /// The files that a path or a pattern means, sorted, each after its path under the source folder.
    pub fn find(&self, written: &str) -> Result<Vec<(&String, &RowFile)>, NoFile> {
        let wanted = reference_name(written);
        if let Some(found) = self.files.get_key_value(&wanted) {
            return Ok(vec![found]);
        }
        if !wanted.contains('*') {
            let format = wanted.rsplit_once('.').and_then(|(_, extension)| Format::of_source(extension));
            let has_rows = format.is_some_and(can_hold_rows);
            return Err(if has_rows { NoFile::Missing(wanted) } else { NoFile::Format(wanted) });
        }
        let pattern = Pattern::new(&format!("/{wanted}"))?;
        let candidates = self.starting_with(pattern.start());
        let pattern = Patterns::new(std::slice::from_ref(&pattern))?;
        let matching = candidates.into_iter().filter(|relative| pattern.matches(relative));
        let mut found: Vec<_> = matching.filter_map(|relative| self.files.get_key_value(relative)).collect();
        found.sort_by_key(|&(relative, _)| relative);
        if found.is_empty() { Err(NoFile::NoMatch(wanted)) } else { Ok(found) }
    }

    /// The paths that start so when they are in small letters.
    fn starting_with(&self, start: &str) -> Vec<&str> {
        let paths = self.in_lowercase.get_or_init(|| {
            let mut paths: Vec<_> =
                self.files.keys().map(|path| (path.to_lowercase(), path.clone())).collect();
            paths.sort();
            paths
        });
        let from_first = &paths[paths.partition_point(|(lowercase, _)| **lowercase < *start)..];
        from_first
            .iter()
            .take_while(|(lowercase, _)| lowercase.starts_with(start))
            .map(|(_, path)| &**path)
            .collect()
    }

    pub fn advice(&self, error: &NoFile, quota: &mut AdviceQuota) -> String {
        let paths = || self.files.keys().map(String::as_str);
        let suggestion = match error {
            NoFile::Missing(wanted) if quota.allows() => {
                let moved = paths().find(|path| last_part(path) == last_part(wanted));
                moved.map(|path| format!("did you mean `{path}`?")).or_else(|| suggest(wanted, paths()))
            }
            NoFile::Format(_) => {
                Some("name a .csv, .tsv, .xlsx, .ods or .json file, with its extension".to_owned())
            }
            _ => None,
        };
        suggestion.unwrap_or_else(|| "a path starts at the source folder, and stays within it".to_owned())
    }
}

impl RowFile {
    fn read(&self) -> Result<Vec<u8>, Diagnostic> {
        if self.path.metadata().is_ok_and(|metadata| metadata.len() > MAX_SHEET_SIZE) {
            let message =
                format!("the file is larger than the limit of {} MiB for rows", MAX_SHEET_SIZE >> 20);
            return Err(Diagnostic::error(&self.path, message));
        }
        Ok(voxcade_files::read(&self.path)?)
    }

    fn hash(&self, known: &FileDigests) -> Result<HashedFile, Diagnostic> {
        if let Some(&digest) = self.stamp.and_then(|stamp| known.get(&stamp)) {
            return Ok(HashedFile { file: self.clone(), digest, bytes: None });
        }
        let bytes = self.read()?;
        Ok(HashedFile { file: self.clone(), digest: Digest::of_bytes(&bytes), bytes: Some(bytes) })
    }
}

impl HashedFile {
    /// Gives its bytes to `read`.
    pub fn with_bytes<T>(&self, read: impl FnOnce(&[u8]) -> T) -> Result<T, Diagnostic> {
        if let Some(bytes) = &self.bytes {
            return Ok(read(bytes));
        }
        let bytes = self.file.read()?;
        if Digest::of_bytes(&bytes) != self.digest {
            return Err(Diagnostic::error(&self.file.path, "it changed during the build; build again"));
        }
        Ok(read(&bytes))
    }
}

/// Hashes each of `wanted` that can be read. `known` has the last build's digests, and then this one's.
pub fn hash_all<'a>(
    wanted: BTreeMap<&'a String, &RowFile>,
    known: &mut FileDigests,
    diagnostics: &mut Vec<Diagnostic>,
) -> HashedFiles<'a> {
    let last = std::mem::take(known);
    let results: Vec<_> =
        wanted.into_par_iter().map(|(relative, file)| (relative, file.hash(&last))).collect();
    let mut hashed = BTreeMap::new();
    for (relative, result) in results {
        match result {
            Ok(file) => {
                if let Some(stamp) = file.file.stamp {
                    known.insert(stamp, file.digest);
                }
                hashed.insert(relative, file);
            }
            Err(error) => diagnostics.push(error),
        }
    }
    hashed
}
