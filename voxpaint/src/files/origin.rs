//! The file that a document belongs to.

use std::path::PathBuf;

/// A file, and what it held when the document was last read from it or written to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub path: PathBuf,
    /// The hash of its bytes then. There is none if it did not exist, or if that is not known.
    pub hash: Option<blake3::Hash>,
}

impl Origin {
    /// Whether the file holds something that the document does not come from, which a save would destroy.
    /// Dates cannot tell: a copy or a checkout changes them, and a quick save may not.
    pub fn has_changed(&self) -> bool {
        match voxcade_files::read(&self.path) {
            Ok(bytes) => Some(blake3::hash(&bytes)) != self.hash,
            Err(_) => self.path.is_file(),
        }
    }
}
