//! Copies of packs, so that what is saved now still opens once the packs have changed.

use std::path::PathBuf;

use voxcade_defs::{GAME_ENTRY, Kind};
use voxcade_pack::Pack;
use voxcade_sim::Content;

use super::paths;
use super::saves::read_header;
use crate::failure::Failure;
use crate::notices::notice;
use crate::platform::files;

/// The extension of an empty file that says that something outside the data folder needs a copy.
const PIN: &str = "keep";

pub fn path(hash: &str) -> PathBuf {
    let digits: String = hash.chars().filter(char::is_ascii_hexdigit).collect();
    paths::pack_copies().join(digits + ".vxpack")
}

/// Copies the packs of `content`. Pinned copies are never pruned.
pub fn keep(content: &Content, is_pinned: bool) {
    if let Err(cause) = content.packs().iter().try_for_each(|pack| keep_one(pack, is_pinned)) {
        notice(&format!(
            "no copy of the pack was kept, so this file will need the same pack to open: {cause}"
        ));
    }
}

fn keep_one(pack: &Pack, is_pinned: bool) -> Result<(), Failure> {
    let path = path(&Content::hash_of(pack));
    if is_pinned {
        files::write_new(&path.with_extension(PIN), &[])?;
    }
    let bytes = pack.to_vec()?;
    if files::read(&path).is_ok_and(|kept| kept == bytes) {
        return Ok(());
    }
    files::write(&path, &bytes)
}

/// Deletes the copies that no saved run or replay names. If one of those cannot be read, all copies stay.
pub fn prune() {
    // A file is written before its copies, so listing these first spares what another game is just making.
    let copies = files::list(&paths::pack_copies(), "vxpack");
    let mut needed = Vec::new();
    for user in
        files::list(&paths::saves(), "vxsave").into_iter().chain(files::list(&paths::replays(), "vxreplay"))
    {
        let Some(header) = read_header(&user) else { return };
        needed.extend(header.packs.iter().map(|hash| path(hash)));
    }
    for copy in copies {
        if !needed.contains(&copy) && !files::exists(&copy.with_extension(PIN)) {
            // One that stays only takes room.
            files::remove(&copy).ok();
        }
    }
}

/// The title of the game in a pack.
pub fn title_in(bytes: &[u8]) -> Option<String> {
    let pack = Pack::from_vec(bytes.to_vec()).ok()?;
    let game: serde_json::Value = serde_json::from_str(pack.text(Kind::Game, GAME_ENTRY).ok()?).ok()?;
    Some(game["title"].as_str()?.to_owned())
}
