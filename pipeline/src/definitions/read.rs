//! Reads and parses a definition file, unless the last build has.

use std::sync::Arc;

use super::parse::{self, ParsedFile};
use crate::diagnostic::Diagnostic;
use crate::digest::{Digest, Memo};
use crate::json::JsonFile;
use crate::scan::Source;
use crate::stamp::FileDigests;

/// A file with its definitions.
pub struct Read {
    pub file: Arc<JsonFile>,
    pub bytes: Digest,
    /// An error if the file is not JSON.
    pub parsed: Result<Arc<ParsedFile>, Diagnostic>,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn parse_inputs(source: &Source, bytes: Digest) -> Digest {
    Digest::of(&(&source.relative, bytes))
}

pub fn read(source: &Source, files: &FileDigests, last: &Memo<ParsedFile>) -> Result<Read, Diagnostic> {
    let remembered = |bytes: Digest| {
        let parsed = last.get(parse_inputs(source, bytes))?;
        let file = Arc::new(JsonFile::unread(&source.path));
        Some(Read { file, bytes, parsed: Ok(parsed), diagnostics: Vec::new() })
    };
    if let Some(read) = source.stamp.and_then(|stamp| remembered(*files.get(&stamp)?)) {
        return Ok(read);
    }
    let contents = voxcade_files::read(&source.path)?;
    let bytes = Digest::of_bytes(&contents);
    if let Some(read) = remembered(bytes) {
        return Ok(read);
    }
    let file = Arc::new(JsonFile::from_bytes(&source.path, &contents));
    let mut diagnostics = Vec::new();
    let parsed = parse::parse(&file, &source.relative, &mut diagnostics).map(Arc::new);
    Ok(Read { file, bytes, parsed, diagnostics })
}
