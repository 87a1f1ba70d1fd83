//! The first stage: a look at the files of a folder, before any of them is read.

use std::fs::{DirEntry, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rayon::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::emit_folder::is_emit_folder;
use crate::formats::{Content, Format};
use crate::manifest::MANIFEST_FILE;
use crate::names::{normalized, without_extension};
use crate::stamp::FileStamp;

/// Where packs go by default. It is never read as a source.
pub const OUTPUT_FOLDER: &str = "baked";

/// It marks a folder that `voxbake ship` wrote, and lists the files.
pub const SHIPPED_LIST: &str = ".voxbake-shipped";

/// Fewer files than this are not worth handing to another thread.
const FILES_A_TASK: usize = 128;

/// A file to bake.
#[derive(Clone, Debug)]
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
    /// In bytes, when it was looked at.
    pub size: u64,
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

/// What is kept of a scan, to tell by the next one which files were saved.
pub struct Survey {
    /// Of all paths, and of the stamps of the manifest and the base packs.
    outline: Digest,
    /// One for each source.
    stamps: Vec<Option<FileStamp>>,
}

impl Survey {
    /// The sources of `scan` that may have been saved since `earlier`. None if anything else may differ.
    pub fn saved_since<'a>(&self, earlier: &Self, scan: &'a Scan) -> Option<Vec<&'a Source>> {
        let sources = scan.sources.iter().zip(&earlier.stamps);
        let saved = sources.filter(|&(source, stamp)| stamp.is_none() || source.stamp != *stamp);
        (self.outline == earlier.outline).then(|| saved.map(|(source, _)| source).collect())
    }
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
        if dir.is_dir() {
            let path = dir.strip_prefix(".").unwrap_or(dir).to_owned();
            let root = Folder { path, relative: String::new(), outer: None };
            scan.append(Walk { dir, now: SystemTime::now() }.folder(&root));
        } else if let Err(cause) = dir.metadata() {
            scan.errors.push(cannot_read(dir, &cause));
        }
        scan.sources.par_sort_by(|a, b| a.name().cmp(b.name()).then_with(|| a.path.cmp(&b.path)));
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

    /// None if it has errors, or stamps cannot tell of the next change to the manifest or a base pack.
    pub(crate) fn survey(&self) -> Option<Survey> {
        if !self.errors.is_empty() {
            return None;
        }
        let other_stamps: Vec<FileStamp> = self.other_stamps.iter().copied().collect::<Option<_>>()?;
        let mut paths = Vec::new();
        for path in self.sources.iter().map(|source| &*source.path).chain(self.unread_paths()) {
            paths.extend_from_slice(path.as_os_str().as_encoded_bytes());
            paths.push(0);
        }
        let outline = Digest::of(&(Digest::of_bytes(&paths), other_stamps));
        Some(Survey { outline, stamps: self.sources.iter().map(|source| source.stamp).collect() })
    }

    fn append(&mut self, mut other: Self) {
        self.sources.append(&mut other.sources);
        self.unread.append(&mut other.unread);
        self.errors.append(&mut other.errors);
        self.links.append(&mut other.links);
    }

    fn joined(mut self, other: Self) -> Self {
        self.append(other);
        self
    }
}

fn cannot_read(path: &Path, cause: &io::Error) -> Diagnostic {
    Diagnostic::error(path, format!("cannot read it: {cause}"))
}

/// The source folder, or one within it.
struct Folder<'a> {
    /// As the user would type it, and so empty for the working folder.
    path: PathBuf,
    /// What the relative paths of its files start with.
    relative: String,
    outer: Option<&'a Folder<'a>>,
}

impl Folder<'_> {
    fn open_path(&self) -> &Path {
        if self.path.as_os_str().is_empty() { Path::new(".") } else { &self.path }
    }

    /// Whether a link in it leads to this folder, to one that the walk came through, or to one above them.
    fn is_reached_again_by(&self, link: &Path) -> bool {
        let Ok(real) = link.canonicalize() else { return false };
        std::iter::successors(Some(self), |folder| folder.outer).any(|folder| {
            let is_root = folder.outer.is_none();
            folder
                .open_path()
                .canonicalize()
                .is_ok_and(|own| own == real || is_root && own.starts_with(&real))
        })
    }
}

/// Goes through folders on all threads, and follows links.
struct Walk<'a> {
    dir: &'a Path,
    /// From before any file was looked at.
    now: SystemTime,
}

impl Walk<'_> {
    fn folder(&self, folder: &Folder) -> Scan {
        let listed = folder.open_path().read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
        let entries = match listed {
            Ok(entries) => entries,
            Err(cause) => {
                let path = if folder.outer.is_none() { self.dir } else { &folder.path };
                let is_link = folder.outer.is_some() && path.is_symlink();
                let errors = if is_link { Vec::new() } else { vec![cannot_read(path, &cause)] };
                return Scan { errors, ..Scan::default() };
            }
        };
        let is_file = |entry: &DirEntry| entry.file_type().is_ok_and(|kind| kind.is_file());
        let (files, others): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_file);
        let tasks: Vec<&[DirEntry]> = files.chunks(FILES_A_TASK).chain(others.chunks(1)).collect();
        let look_at = |entries: &[DirEntry]| {
            let mut found = Scan::default();
            for entry in entries {
                self.entry(folder, entry, &mut found);
            }
            found
        };
        tasks.into_par_iter().map(look_at).reduce_with(Scan::joined).unwrap_or_default()
    }

    fn entry(&self, folder: &Folder, entry: &DirEntry, found: &mut Scan) {
        let name = entry.file_name();
        let spelling = name.to_string_lossy();
        if is_ignored_name(&spelling) {
            return;
        }
        let mut path = PathBuf::with_capacity(folder.path.as_os_str().len() + 1 + name.len());
        path.extend([folder.path.as_os_str(), &name]);
        let relative = [&folder.relative, &*normalized(&spelling)].concat();
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let target = is_link.then(|| path.metadata()).transpose();
        let kind = match &target {
            Ok(Some(target)) => Ok(target.file_type()),
            _ => entry.file_type(),
        };
        match (kind, target) {
            // A link that leads nowhere hides no source, unless it has a sure one's name.
            (_, Err(cause)) => {
                if Format::of_file(&path).is_some_and(|format| !format.is_optional) {
                    found.errors.push(cannot_read(&path, &cause));
                }
                found.links.push(path);
            }
            (Err(cause), _) => found.errors.push(cannot_read(&path, &cause)),
            (Ok(kind), _) if kind.is_dir() => {
                if relative == OUTPUT_FOLDER
                    || is_output(&path)
                    || is_link && folder.is_reached_again_by(&path)
                {
                    return;
                }
                found.links.extend(is_link.then(|| path.clone()));
                found.append(self.folder(&Folder { path, relative: relative + "/", outer: Some(folder) }));
            }
            (Ok(kind), Ok(target)) => {
                found.links.extend(is_link.then(|| path.clone()));
                if kind.is_file() && relative != MANIFEST_FILE {
                    self.file(path, relative, || target.or_else(|| entry.metadata().ok()), found);
                }
            }
        }
    }

    fn file(
        &self,
        path: PathBuf,
        relative: String,
        metadata: impl FnOnce() -> Option<Metadata>,
        found: &mut Scan,
    ) {
        let Some(format) = relative.rsplit_once('.').and_then(|(_, extension)| Format::of_source(extension))
        else {
            found.unread.push(UnreadFile { path, relative });
            return;
        };
        let metadata = metadata();
        let size = metadata.as_ref().map_or(0, Metadata::len);
        let stamp = metadata.and_then(|file| FileStamp::settled_by(self.now, &path, &file));
        let name_length = without_extension(&relative).len();
        let is_optional = format.is_optional;
        found.sources.push(Source { path, relative, name_length, format, is_optional, stamp, size });
    }
}

/// Whether a file or folder is hidden, or is an editor's backup or lock.
pub fn is_ignored_name(name: &str) -> bool {
    let stem = name.rsplit_once('.').map_or(&[][..], |(stem, _)| stem.as_bytes());
    let is_marked = |mark: &&str| {
        stem.len()
            .checked_sub(mark.len())
            .is_some_and(|start| stem[start..].eq_ignore_ascii_case(mark.as_bytes()))
    };
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || matches!(name, "node_modules" | "__MACOSX")
        || ["~", ".bak", ".orig", ".tmp"].iter().any(is_marked)
}

/// Whether a file of this name would be a source or the manifest.
pub fn has_source_extension(path: &Path) -> bool {
    Format::of_file(path).is_some()
}

fn is_output(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists() || folder.join(SHIPPED_LIST).exists() || is_emit_folder(folder)
}

/// The name and path of each model under `dir`, whatever its manifest says.
pub fn model_files(dir: &Path, diagnostics: &mut Vec<Diagnostic>) -> Vec<(String, PathBuf)> {
    let scan = Scan::new(dir, &[]);
    diagnostics.extend(scan.errors);
    let models = scan.sources.into_iter().filter(|source| source.format.holds(Content::Model));
    models.map(|source| (source.name().to_owned(), source.path)).collect()
}
