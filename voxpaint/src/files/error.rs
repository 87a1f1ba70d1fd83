//! What can be wrong with a file.

use std::error::Error;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Access(#[from] voxcade_files::FileError),
    /// A reader or a writer of the file's format has refused it.
    #[error("{}: {cause}", path.display())]
    Content { path: PathBuf, cause: Box<dyn Error + Send + Sync> },
    #[error("{}: the name must end in {extensions}", path.display())]
    UnknownFormat { path: PathBuf, extensions: &'static str },
    #[error("{}:{line}:1: this line is not a colour such as `{example}`", path.display())]
    NotAColor { path: PathBuf, line: usize, example: &'static str },
    #[error("{}: it has {count} colours, and a palette needs from 1 to 256", path.display())]
    ColorCount { path: PathBuf, count: usize },
    #[error("{}: a newer release left this recovery file, so it was left alone", path.display())]
    NewerRecovery { path: PathBuf },
    #[error("{}: a newer release wrote these settings, so they are left alone and not used", path.display())]
    NewerSettings { path: PathBuf },
    #[error("{cause}. It was set aside as {}.", aside.display())]
    SettingsSetAside { cause: Box<Self>, aside: PathBuf },
    #[error("{cause}. It was left alone.")]
    SettingsLeftAlone { cause: Box<Self> },
    #[error("Work is not being kept safe from a crash. {cause}")]
    Autosave { cause: Box<Self> },
}

impl FileError {
    pub(crate) fn content(path: &Path, cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self::Content { path: path.to_owned(), cause: cause.into() }
    }
}
