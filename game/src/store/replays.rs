//! The folder in which every run is recorded.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use voxcade_defs::Name;
use voxcade_sim::{Content, Header};

use super::copies;
use super::paths::{self, slug};
use super::saves::read_header;
use crate::failure::Failure;
use crate::platform::files;
use crate::words::local_date;

/// The one recording that `--dev` keeps.
pub fn dev_path() -> PathBuf {
    paths::replays().join("dev.vxreplay")
}

/// Makes a file that is named after a level and a date, and has `bytes` in it.
pub fn create(level: &str, date: u64, bytes: &[u8]) -> Result<PathBuf, Failure> {
    let stem = format!("{}_{}", slug(level), local_date(date, "%Y-%m-%d_%H-%M-%S"));
    let mut path = paths::replays().join(format!("{stem}.vxreplay"));
    let mut count = 1;
    while !files::write_new(&path, bytes)? {
        count += 1;
        path = paths::replays().join(format!("{stem}_{count}.vxreplay"));
    }
    Ok(path)
}

/// Those of the game that `content` is, the latest first. One that cannot be read is listed, to be deleted.
pub fn list(content: &Content) -> Vec<PathBuf> {
    let own_packs = content.pack_hashes();
    let mut titles = HashMap::new();
    let mut is_own = |header: Header| {
        let mut title_of = |hash: &Name| {
            let read = || copies::title_in(&files::read(&copies::path(hash)).ok()?);
            titles.entry(hash.to_string()).or_insert_with(read).clone()
        };
        // The topmost pack that has a title gives it.
        header.packs == own_packs
            || match header.packs.iter().rev().find_map(&mut title_of) {
                Some(title) => title == *content.game.title,
                None => content.find_level(Some(&header.level)).is_ok(),
            }
    };
    let mut paths = files::list(&paths::replays(), "vxreplay");
    paths.retain(|path| read_header(path).is_none_or(&mut is_own));
    paths.sort_by_cached_key(|path| Reverse(date_in_name(path)));
    paths
}

fn date_in_name(path: &Path) -> Option<String> {
    let (_level, date) = path.file_stem()?.to_str()?.split_once('_')?;
    Some(date.to_owned())
}
