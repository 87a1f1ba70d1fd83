//! Writing several files as one: all are written before any takes its name.

use std::io::Write;
use std::path::{Path, PathBuf};

use pipeline::Diagnostic;
use serde_json::json;
use voxcade_files::Staged;

use crate::reply::Reply;

/// What became of staged files.
#[derive(Default)]
pub struct Committed {
    /// Those that have their names.
    pub files: Vec<PathBuf>,
    /// Why the others have not.
    pub error: Option<Diagnostic>,
}

pub fn stage(path: &Path, bytes: &[u8]) -> Result<Staged, Diagnostic> {
    Ok(voxcade_files::stage(path, true, |file| file.write_all(bytes))?)
}

/// Stops at the first file that cannot be renamed.
pub fn commit(all_staged: Vec<Staged>) -> Committed {
    let mut committed = Committed::default();
    for staged in all_staged {
        let path = staged.path().to_owned();
        if let Err(error) = staged.commit() {
            committed.error = Some(error.into());
            break;
        }
        committed.files.push(path);
    }
    committed
}

impl Committed {
    pub fn reply(self) -> Reply {
        let files: Vec<_> = self.files.iter().map(|file| file.to_string_lossy()).collect();
        Reply {
            json: json!({"files": files}),
            diagnostics: self.error.into_iter().collect(),
            ..Reply::default()
        }
    }
}
