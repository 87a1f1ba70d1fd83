//! Finds the source files in a folder, and names them.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;
use walkdir::{DirEntry, WalkDir};

use crate::formats::{Content, Format};
use crate::stamp::Stamp;
use crate::{Diagnostic, MANIFEST_FILE};

/// Where packs go by default. It is never read as a source.
pub const OUTPUT_FOLDER: &str = "baked";

/// A file to bake.
#[derive(Debug)]
pub struct Source {
    /// The way to it, as the user would type it.
    pub path: PathBuf,
    /// Its path under the folder, with `/` and composed accents.
    pub relative: String,
    /// That path without its extension.
    pub name: String,
    pub format: &'static Format,
    pub stamp: Option<Stamp>,
}

/// Spells a name one way: with `/`, and with its accents composed.
pub fn normalize(name: &str) -> String {
    composed(&name.replace('\\', "/"))
}

/// Text with its accents composed.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

/// Whether a file or folder is hidden, or is an editor's backup or lock.
pub fn is_ignored_name(name: &str) -> bool {
    let lower = name.to_lowercase();
    let marked = |mark: &&str| lower.rsplit_once('.').is_some_and(|(stem, _)| stem.ends_with(mark));
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || matches!(name, "node_modules" | "__MACOSX")
        || ["~", ".bak", ".orig", ".tmp"].iter().any(marked)
}

/// Whether a file of this name would be a source or the manifest.
pub fn has_source_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| Format::of_source(&extension.to_string_lossy()).is_some())
}

fn is_skipped(entry: &DirEntry, dir: &Path) -> bool {
    // `WalkDir` would notice this loop only after taking in everything around the source folder.
    let leads_up = || {
        entry.path_is_symlink()
            && entry
                .path()
                .canonicalize()
                .is_ok_and(|real| dir.canonicalize().is_ok_and(|dir| dir.starts_with(real)))
    };
    let is_output = || {
        (entry.depth() == 1 && entry.file_name() == OUTPUT_FOLDER)
            || entry.path().join("CACHEDIR.TAG").exists()
    };
    entry.depth() > 0
        && (is_ignored_name(&entry.file_name().to_string_lossy())
            || entry.file_type().is_dir() && (is_output() || leads_up()))
}

/// The sources under `dir`, sorted by name. The manifest is not one.
pub fn scan(dir: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<Source> {
    let mut sources = Vec::new();
    for entry in
        WalkDir::new(dir).follow_links(true).into_iter().filter_entry(|entry| !is_skipped(entry, dir))
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                diagnostics.extend(unreadable(dir, &error));
                continue;
            }
        };
        let relative = normalize(&entry.path().strip_prefix(dir).unwrap_or(entry.path()).to_string_lossy());
        let Some((name, extension)) = relative.rsplit_once('.') else { continue };
        if let Some(format) =
            Format::of_source(extension).filter(|_| entry.file_type().is_file() && relative != MANIFEST_FILE)
        {
            let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
            sources.push(Source {
                stamp: Stamp::settled(&path),
                path,
                name: name.to_owned(),
                relative,
                format,
            });
        }
    }
    sources.sort_by(|a, b| (&a.name, &a.path).cmp(&(&b.name, &b.path)));
    sources
}

/// A link that loops, or that leads nowhere and has no source's name, hides no source.
fn unreadable(dir: &Path, error: &walkdir::Error) -> Option<Diagnostic> {
    let (path, cause) = (error.path().unwrap_or(dir), error.io_error()?);
    let ignored =
        path != dir && path.file_name().is_some_and(|name| is_ignored_name(&name.to_string_lossy()));
    (!ignored && (has_source_extension(path) || !path.is_symlink()))
        .then(|| Diagnostic::error(path, format!("cannot read it: {cause}")))
}

/// The name and path of each `.vox` file under `dir`.
pub fn model_files(dir: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<(String, PathBuf)> {
    let models = scan(dir, diagnostics).into_iter().filter(|source| source.format.holds(Content::Model));
    models.map(|source| (source.name, source.path)).collect()
}
