//! A stored file as it leaves a browser, with the packs that it cannot be opened without.

use std::path::Path;

use voxcade_pack::Pack;
use voxcade_sim::{Content, Header};

use super::paths::slug;
use super::{copies, hangar};
use crate::failure::Failure;
use crate::platform::{self, files};

/// A file's name and its bytes.
type NamedFile = (String, Vec<u8>);

/// The file at `path`. After a save or a replay come the packs that it names, but for the game's own.
pub fn gather(path: &Path) -> Result<Vec<NamedFile>, Failure> {
    let bytes = files::read(path)?;
    let mut hashes = Header::read(&bytes).map(|header| header.packs).unwrap_or_default();
    let own = Content::hash_of(&*platform::embedded_pack()?);
    hashes.retain(|hash| *hash != own);
    let mut gathered = vec![(file_name(path), bytes)];
    gathered.extend(hashes.iter().filter_map(|hash| in_hangar(hash).or_else(|| kept_copy(hash))));
    Ok(gathered)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn in_hangar(hash: &str) -> Option<NamedFile> {
    hangar::list().iter().find_map(|path| {
        let bytes = files::read(path).ok()?;
        let pack = Pack::from_vec(bytes.clone()).ok()?;
        (&*Content::hash_of(&pack) == hash).then(|| (file_name(path), bytes))
    })
}

fn kept_copy(hash: &str) -> Option<NamedFile> {
    let bytes = files::read(&copies::path(hash)).ok()?;
    let title = copies::title_in(&bytes).unwrap_or_else(|| "pack".to_owned());
    Some((format!("{}-{hash:.8}.vxpack", slug(&title)), bytes))
}
