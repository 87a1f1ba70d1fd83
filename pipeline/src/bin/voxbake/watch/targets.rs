//! The real files and folders behind the paths that a build reads.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use pipeline::{has_source_extension, is_ignored_name};

/// A folder, told apart from any other that later takes its name.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Folder {
    /// With no link in it.
    pub path: PathBuf,
    identity: Identity,
}

/// With the date of its making, since a file system may give a new folder the inode of one that has just gone.
#[cfg(not(windows))]
type Identity = (u64, Option<std::time::SystemTime>);

#[cfg(not(windows))]
fn identity(path: &Path) -> io::Result<Identity> {
    let metadata = path.metadata()?;
    Ok((pipeline::file_identity(&metadata), metadata.created().ok()))
}

/// Without that date, which Windows hands on to a new folder of the same name, and which Wine keeps changing.
#[cfg(windows)]
type Identity = u64;

#[cfg(windows)]
fn identity(path: &Path) -> io::Result<Identity> {
    let folder = winapi_util::Handle::from_path_any(path)?;
    Ok(winapi_util::file::information(folder)?.file_index())
}

impl Folder {
    fn at(path: &Path) -> io::Result<Self> {
        Ok(Self { path: path.to_owned(), identity: identity(path)? })
    }
}

/// What has to be watched.
#[derive(Clone, PartialEq, Eq)]
pub struct Targets {
    pub root: Folder,
    /// The folders that links lead to.
    trees: BTreeSet<Folder>,
    /// The files that links lead to or that meshes name, and the base packs.
    files: BTreeSet<PathBuf>,
    /// A file is often replaced by a rename, which only its folder sees.
    parents: BTreeSet<Folder>,
}

impl Targets {
    /// Fails if the source folder is not there. Those of `others` that lead nowhere are left out.
    pub fn find<'a>(dir: &Path, others: impl Iterator<Item = &'a PathBuf>) -> io::Result<Self> {
        let root = Folder::at(&dir.canonicalize()?)?;
        let mut targets =
            Self { root, trees: BTreeSet::new(), files: BTreeSet::new(), parents: BTreeSet::new() };
        for real in others.filter_map(|path| path.canonicalize().ok()) {
            if real.is_dir() {
                targets.trees.extend(Folder::at(&real));
            } else {
                targets.parents.extend(real.parent().and_then(|parent| Folder::at(parent).ok()));
                targets.files.insert(real);
            }
        }
        Ok(targets)
    }

    /// The folders to watch with all that is in them. None is within another.
    pub fn whole_folders(&self) -> BTreeSet<&Path> {
        let all: BTreeSet<&Path> = self.trees.iter().chain([&self.root]).map(|tree| &*tree.path).collect();
        all.iter()
            .copied()
            .filter(|path| !path.ancestors().skip(1).any(|outer| all.contains(outer)))
            .collect()
    }

    /// The other folders to watch, without those below them.
    pub fn flat_folders(&self) -> Vec<&Path> {
        let whole = self.whole_folders();
        let parents = self.parents.iter().map(|parent| &*parent.path);
        parents.filter(|path| !path.ancestors().any(|outer| whole.contains(outer))).collect()
    }

    /// Whether `path` is a folder whose watch ends if it is removed.
    pub fn is_watched_folder(&self, path: &Path) -> bool {
        self.trees.iter().chain(&self.parents).chain([&self.root]).any(|folder| folder.path == path)
    }

    /// Whether `path` is a base pack, a file that a mesh names or the file behind a link.
    pub fn is_named_file(&self, path: &Path) -> bool {
        self.files.contains(path)
    }

    /// Whether `path` is a source or a folder of them, or may have been one before it went. A log of this
    /// very program is neither.
    pub fn may_hold_sources(&self, path: &Path) -> bool {
        let is_scanned = |within: &Path| !within.iter().any(|name| is_ignored_name(&name.to_string_lossy()));
        let mut trees = self.trees.iter().chain([&self.root]);
        trees.any(|tree| path.strip_prefix(&tree.path).is_ok_and(is_scanned))
            && (has_source_extension(path) || !path.is_file())
    }
}
