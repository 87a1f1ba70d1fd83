//! The files of an export on their way to the disk.
//!
//! An asset that cannot be converted stops no other. A file that cannot be written stops them all.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pipeline::Diagnostic;
use pipeline::export::Files;
use voxcade_files::Staged;

use crate::outputs::{self, Committed};

/// The files of one asset, and what there is to say of it.
#[derive(Default)]
pub struct Exported {
    /// As messages call it.
    subject: String,
    files: Vec<StagedFile>,
    diagnostics: Vec<Diagnostic>,
    has_write_error: bool,
    is_alone: bool,
}

struct StagedFile {
    staged: Staged,
    /// Only where another asset could claim its path.
    hash: Option<blake3::Hash>,
}

impl Exported {
    /// Stages the files that `convert` makes from `input`. It may add warnings to the list that it gets.
    pub fn new(
        subject: String,
        input: &Path,
        convert: impl FnOnce(&mut Vec<Diagnostic>) -> Result<Files, Diagnostic>,
    ) -> Self {
        Self { subject, is_alone: false, ..Self::default() }.with(input, convert)
    }

    /// The same for the only asset of an export.
    pub fn alone(
        input: &Path,
        convert: impl FnOnce(&mut Vec<Diagnostic>) -> Result<Files, Diagnostic>,
    ) -> Self {
        Self { is_alone: true, ..Self::default() }.with(input, convert)
    }

    fn with(
        mut self,
        input: &Path,
        convert: impl FnOnce(&mut Vec<Diagnostic>) -> Result<Files, Diagnostic>,
    ) -> Self {
        let staged = convert(&mut self.diagnostics).and_then(|files| self.stage(files, input));
        self.diagnostics.extend(staged.err());
        self
    }

    fn stage(&mut self, files: Files, input: &Path) -> Result<(), Diagnostic> {
        let is_input = |path: &Path| {
            path.canonicalize().is_ok_and(|real| input.canonicalize().is_ok_and(|input| input == real))
        };
        if let Some((path, _)) = files.iter().find(|(path, _)| is_input(path)) {
            return Err(Diagnostic::error(path, "this is the input, so it was not overwritten"));
        }
        for (path, bytes) in files {
            let staged = outputs::stage(&path, &bytes).inspect_err(|_| self.has_write_error = true)?;
            let hash = (!self.is_alone).then(|| blake3::hash(&bytes));
            self.files.push(StagedFile { staged, hash });
        }
        Ok(())
    }
}

/// Who writes what to a path.
struct Claim {
    subject: String,
    hash: Option<blake3::Hash>,
}

/// Of two assets that would write different bytes to one file, the later is left out with an error.
pub fn commit(all: Vec<Exported>, diagnostics: &mut Vec<Diagnostic>) -> Committed {
    let has_write_error = all.iter().any(|exported| exported.has_write_error);
    let mut claims = HashMap::<PathBuf, Claim>::new();
    let mut accepted = Vec::new();
    for Exported { subject, files, diagnostics: found, .. } in all {
        diagnostics.extend(found);
        if let Some(error) = files.iter().find_map(|file| clash(file, &subject, &claims)) {
            diagnostics.push(error);
            continue;
        }
        for StagedFile { staged, hash } in files {
            if claims.insert(staged.path().to_owned(), Claim { subject: subject.clone(), hash }).is_none() {
                accepted.push(staged);
            }
        }
    }
    if has_write_error { Committed::default() } else { outputs::commit(accepted) }
}

fn clash(file: &StagedFile, subject: &str, claims: &HashMap<PathBuf, Claim>) -> Option<Diagnostic> {
    let path = file.staged.path();
    let first = claims.get(path).filter(|claim| claim.hash != file.hash)?;
    let message =
        format!("{} and {subject} would both be written to this file, so only the first was", first.subject);
    Some(Diagnostic::error(path, message).with_help("rename one, or export it alone".to_owned()))
}
