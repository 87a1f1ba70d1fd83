//! Why an edit was not made.

use std::path::PathBuf;

use pipeline::{AssetId, Diagnostic};
use voxcade_files::FileError;

#[derive(Debug, thiserror::Error)]
pub enum EditError {
    #[error("{}: {}", .0.place(), .0.message)]
    File(Box<Diagnostic>),
    #[error("{} was changed outside the editor, so this edit was not made", .0.display())]
    ChangedOutside(PathBuf),
    #[error("{} was changed outside the editor in the same lines, so \"{label}\" was passed over", .path.display())]
    Conflict { path: PathBuf, label: String },
    #[error("there is no {0}")]
    Missing(AssetId),
    #[error("there is already a {0}")]
    Taken(AssetId),
    #[error("the {0} is the base pack's, and keeps its name")]
    NotOwn(AssetId),
    #[error("a name needs a letter or a digit")]
    Unnamed,
}

impl From<Diagnostic> for EditError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::File(Box::new(diagnostic))
    }
}

impl From<FileError> for EditError {
    fn from(error: FileError) -> Self {
        Diagnostic::from(error).into()
    }
}
