//! The first stage: a look at the files of a folder, before any of them is read.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::emit_folder::is_emit_folder;
use crate::formats::{Content, Format};
use crate::manifest::MANIFEST_FILE;
use crate::names::{normalize, without_extension};
use crate::stamp::FileStamp;

/// Where packs go by default. It is never read as a source.
pub const OUTPUT_FOLDER: &str = "baked";

/// It marks a folder that `voxbake ship` wrote, and lists the files.
pub const SHIPPED_LIST: &str = ".voxbake-shipped";

/// A file to bake.
#[derive(Debug)]
pub struct Source {
    /// The way to it, as the user would type it.
    pub path: PathBuf,
    /// Its path under the folder, with `/` and composed accents.
    pub relative: String,
    /// Of that path without its extension.
    name_length: usize,
    pub format: &'static Format,
    /// Whether it may lie in the folder without being meant as a source, as a screen recording does.
    pub is_optional: bool,
    pub stamp: Option<FileStamp>,
}

impl Source {
    /// The name of its asset.
    pub fn name(&self) -> &str {
        &self.relative[..self.name_length]
    }
}

/// A file in no format that is read.
pub struct UnreadFile {
    pub path: PathBuf,
    pub relative: String,
}

/// The files that a build may read, with their stamps.
#[derive(Default)]
pub struct Scan {
    /// Sorted by name. The manifest is not one.
    pub(crate) sources: Vec<Source>,
    pub(crate) unread: Vec<UnreadFile>,
    pub(crate) errors: Vec<Diagnostic>,
    links: Vec<PathBuf>,
    /// Of the manifest and the base packs.
    other_stamps: Vec<Option<FileStamp>>,
}

impl Scan {
    /// Looks at a source folder, and at the packs that its references may point into.
    pub fn new(dir: &Path, base: &[PathBuf]) -> Self {
        let mut scan = Self::default();
        let manifest = dir.join(MANIFEST_FILE);
        if manifest.exists() {
            scan.other_stamps.push(FileStamp::settled(&manifest));
        }
        scan.other_stamps.extend(base.iter().map(|pack| FileStamp::settled(pack)));
        let walk = WalkDir::new(dir).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| !is_skipped(entry, dir)) {
            match entry {
                Ok(entry) => scan.add(dir, &entry),
                Err(error) => scan.add_unreadable(dir, &error),
            }
        }
        scan.sources.sort_by(|a, b| (a.name(), &a.path).cmp(&(b.name(), &b.path)));
        scan.unread.sort_by(|a, b| a.relative.cmp(&b.relative));
        scan
    }

    /// The symbolic links within the folder, those that lead nowhere included.
    pub fn links(&self) -> &[PathBuf] {
        &self.links
    }

    /// The files in no format that is read, sorted.
    pub fn unread_paths(&self) -> impl Iterator<Item = &Path> {
        self.unread.iter().map(|file| &*file.path)
    }

    /// What to compare with a later scan's, to tell that nothing has changed. None if stamps cannot tell.
    pub fn fingerprint(&self) -> Option<[u8; 32]> {
        Some(*self.digest()?.as_bytes())
    }

    /// Equal for two scans only if a build would find the same in both. None if stamps cannot tell.
    pub(crate) fn digest(&self) -> Option<Digest> {
        if !self.errors.is_empty() {
            return None;
        }
        let stamps = self.sources.iter().map(|source| source.stamp).chain(self.other_stamps.iter().copied());
        let stamps: Vec<FileStamp> = stamps.collect::<Option<_>>()?;
        let unread: Vec<&str> = self.unread.iter().map(|file| &*file.relative).collect();
        Some(Digest::of(&(FileStamp::digest_of(&stamps), unread)))
    }

    fn add(&mut self, dir: &Path, entry: &DirEntry) {
        if entry.depth() > 0 && entry.path_is_symlink() {
            self.links.push(entry.path().to_owned());
        }
        if !entry.file_type().is_file() {
            return;
        }
        let relative = normalize(&entry.path().strip_prefix(dir).unwrap_or(entry.path()).to_string_lossy());
        if relative == MANIFEST_FILE {
            return;
        }
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned();
        match relative.rsplit_once('.').and_then(|(_, extension)| Format::of_source(extension)) {
            Some(format) => {
                let stamp = FileStamp::settled(&path);
                let name_length = without_extension(&relative).len();
                self.sources.push(Source {
                    path,
                    relative,
                    name_length,
                    format,
                    is_optional: format.is_optional,
                    stamp,
                });
            }
            None => self.unread.push(UnreadFile { path, relative }),
        }
    }

    /// A link that loops, or that leads nowhere and has no sure source's name, hides no source.
    fn add_unreadable(&mut self, dir: &Path, error: &walkdir::Error) {
        let Some(cause) = error.io_error() else { return };
        let path = error.path().unwrap_or(dir);
        if path != dir && path.file_name().is_some_and(|name| is_ignored_name(&name.to_string_lossy())) {
            return;
        }
        let is_link = path.is_symlink();
        if is_link {
            self.links.push(path.to_owned());
        }
        if Format::of_file(path).is_some_and(|format| !format.is_optional) || !is_link {
            self.errors.push(Diagnostic::error(path, format!("cannot read it: {cause}")));
        }
    }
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
    Format::of_file(path).is_some()
}

fn is_skipped(entry: &DirEntry, dir: &Path) -> bool {
    if entry.depth() == 0 {
        return false;
    }
    is_ignored_name(&entry.file_name().to_string_lossy())
        || entry.file_type().is_dir() && (is_output(entry) || leads_up(entry, dir))
}

fn is_output(folder: &DirEntry) -> bool {
    folder.depth() == 1 && folder.file_name() == OUTPUT_FOLDER
        || folder.path().join("CACHEDIR.TAG").exists()
        || folder.path().join(SHIPPED_LIST).exists()
        || is_emit_folder(folder.path())
}

/// `WalkDir` would notice this loop only after taking in everything around the source folder.
fn leads_up(folder: &DirEntry, dir: &Path) -> bool {
    folder.path_is_symlink()
        && matches!((folder.path().canonicalize(), dir.canonicalize()), (Ok(real), Ok(dir)) if dir.starts_with(&real))
}

/// The name and path of each model under `dir`, whatever its manifest says.
pub fn model_files(dir: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<(String, PathBuf)> {
    let scan = Scan::new(dir, &[]);
    diagnostics.extend(scan.errors);
    let models = scan.sources.into_iter().filter(|source| source.format.holds(Content::Model));
    models.map(|source| (source.name().to_owned(), source.path)).collect()
}
