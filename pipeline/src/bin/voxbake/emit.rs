//! `--emit`: hands the packs that a build has written to the emitter.

use std::path::PathBuf;

use pipeline::{BakedPack, Diagnostic};
use voxcade_pack::Pack;

/// The packs of a build, to be read once they are written.
pub struct Readback(Vec<Waiting>);

struct Waiting {
    name: String,
    path: PathBuf,
    /// Of a pack that goes to a device or a pipe, such as /dev/null.
    bytes: Option<std::io::Result<Vec<u8>>>,
}

impl Readback {
    pub fn new(packs: &[BakedPack], paths: &[PathBuf]) -> Self {
        let waiting = |(pack, path): (&BakedPack, &PathBuf)| Waiting {
            name: pack.name.clone(),
            path: path.clone(),
            bytes: (path.exists() && !path.is_file()).then(|| pack.file.to_vec()),
        };
        Self(packs.iter().zip(paths).map(waiting).collect())
    }

    /// Each pack with its name.
    pub fn open(self) -> Result<Vec<(String, Pack)>, Diagnostic> {
        let mut packs = Vec::new();
        for Waiting { name, path, bytes } in self.0 {
            let pack = match bytes {
                Some(bytes) => bytes.map_err(voxcade_pack::Error::from).and_then(Pack::from_vec),
                None => Pack::open(&path),
            };
            packs.push((name, pack.map_err(|error| Diagnostic::error(&path, error))?));
        }
        Ok(packs)
    }
}
