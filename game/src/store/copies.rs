//! Copies of packs, so that what is saved now still opens once the packs have changed.

use std::path::PathBuf;

use voxcade_pack::Pack;
use voxcade_sim::{Content, Header};

use super::{files, replays, saves};
use crate::Failure;
use crate::notices::notice;

/// Room for the header of a save or a replay that names a thousand packs.
const HEADER_ROOM: usize = 64 << 10;
/// The extension of an empty file that says that something outside the data folder needs a copy.
const PIN: &str = "keep";

fn folder() -> PathBuf {
    files::data_dir().join("packs")
}

pub fn path(hash: &str) -> PathBuf {
    folder().join(hash.chars().filter(char::is_ascii_hexdigit).collect::<String>() + ".vxpack")
}

/// Copies the packs of `content`. Pinned copies are never pruned.
pub fn keep(content: &Content, is_pinned: bool) {
    let copy = |pack: &Pack| {
        let (path, bytes) = (path(&Content::hash_of(pack)), pack.to_vec()?);
        if is_pinned {
            files::write_new(&path.with_extension(PIN), &[])?;
        }
        if files::read(&path).is_ok_and(|kept| kept == bytes) { Ok(()) } else { files::write(&path, &bytes) }
    };
    if let Err(Failure(cause)) = content.packs().iter().try_for_each(|pack| copy(pack)) {
        notice(&format!(
            "no copy of the pack was kept, so this file will need the same pack to open: {cause}"
        ));
    }
}

/// Deletes the copies that no frozen run or replay names. If one of those cannot be read, all copies stay.
pub fn prune() {
    // A file is written before its copies, so listing these first spares what another game is just making.
    let copies = files::list(&folder(), "vxpack");
    let header = |path: PathBuf| Header::read(&files::read_start(&path, HEADER_ROOM).ok()?).ok();
    let users = files::list(&saves(), "vxsave").into_iter().chain(replays::list());
    let Some(headers) = users.map(header).collect::<Option<Vec<_>>>() else { return };
    let needed: Vec<_> = headers.iter().flat_map(|header| &header.packs).map(|hash| path(hash)).collect();
    for copy in
        copies.iter().filter(|copy| !needed.contains(copy) && !files::exists(&copy.with_extension(PIN)))
    {
        // One that stays only takes room.
        files::remove(copy).ok();
    }
}
