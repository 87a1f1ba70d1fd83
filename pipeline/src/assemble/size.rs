//! Refuses a pack that is sure to be too large, before memory is taken for its bytes.

use std::cmp::Reverse;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use voxcade_pack::Kind;

use super::choose::Chosen;
use crate::catalog::Origin;
use crate::job::{EntryInfo, Import};
use crate::names::list_some;

/// The most that the entries of a pack come to before compression.
const MAX_PACK_SIZE: u64 = 1 << 31;
/// More than a picture's entry holds besides its pixels.
const PICTURE_HEADER: usize = 64;

#[derive(Debug, thiserror::Error)]
#[error(
    "the pack `{pack}` would hold at least {size} bytes, past the limit of 2 GiB; its largest assets are {largest}"
)]
pub struct TooLarge {
    pack: String,
    size: u64,
    largest: String,
}

pub fn check(pack: &str, chosen: &[Chosen]) -> Result<(), TooLarge> {
    if chosen.iter().map(|one| one.asset.size()).sum::<u64>() <= MAX_PACK_SIZE {
        return Ok(());
    }
    let size = least_size(chosen);
    if size <= MAX_PACK_SIZE {
        return Ok(());
    }
    let mut by_size = chosen.to_vec();
    by_size.sort_by_key(|one| Reverse(one.asset.size()));
    Err(TooLarge { pack: pack.to_owned(), size, largest: list_some(by_size.iter().map(|one| &one.id.name)) })
}

fn is_pictured(entry: &EntryInfo) -> bool {
    matches!(entry.kind, Kind::Sprite | Kind::Font)
}

/// A picture that waits as its file counts for little here; the atlas refuses those.
///
/// Equal shapes and pictures count once. A file's pictures count only if all its sprites are chosen.
fn least_size(chosen: &[Chosen]) -> u64 {
    let mut size = 0;
    let mut pieces = HashSet::default();
    let mut sprites_to_come = HashMap::<*const Import, usize>::default();
    for Chosen { asset, .. } in chosen {
        let Origin::Import { import, entry } = &asset.origin else {
            size += asset.size();
            continue;
        };
        let entries = &import.result.entries;
        let own = &entries[*entry];
        let mut has_all_sprites = false;
        if is_pictured(own) {
            let count_sprites = || entries.iter().filter(|entry| is_pictured(entry)).count();
            let to_come = sprites_to_come.entry(Arc::as_ptr(import)).or_insert_with(count_sprites);
            *to_come -= 1;
            has_all_sprites = *to_come == 0;
        } else {
            size += own.size as u64;
        }
        if !has_all_sprites && own.kind != Kind::Model {
            continue;
        }
        for piece in entries {
            let piece_size = match piece.kind {
                Kind::Shape | Kind::Palette if own.kind == Kind::Model => piece.size,
                Kind::Page if has_all_sprites => piece.size.saturating_sub(PICTURE_HEADER),
                _ => continue,
            };
            if pieces.insert(piece.checksum) {
                size += piece_size as u64;
            }
        }
    }
    size
}

#[cfg(test)]
mod tests {
    use image::RgbaImage;
    use voxcade_harness::Sandbox;

    use super::*;
    use crate::assemble::choose::available;
    use crate::catalog::Catalog;
    use crate::manifest::Plan;
    use crate::scan::Scan;
    use crate::{enter, job, select};

    #[test]
    fn equal_pictures_count_once_and_only_those_that_are_chosen() {
        let sandbox = Sandbox::default();
        for (name, shade) in [("a", 1), ("copy-of-a", 1), ("b", 2), ("c", 3)] {
            let picture = RgbaImage::from_pixel(50, 20, [shade, 0, 0, 255].into());
            picture.save(sandbox.path(&format!("{name}.png"))).unwrap();
        }
        let dir = sandbox.path("");
        let selection = select::select(Scan::new(&dir, &[]), &Plan::load(&dir).unwrap(), None);
        let imports = job::import_all(selection.assets, &mut Default::default(), None, &|_, _| {});
        let mut catalog = Catalog::default();
        enter::enter_all(&imports, &mut catalog, &mut Default::default(), &mut Vec::new());
        let all = available(&catalog).into_iter();
        let chosen: Vec<_> = all.filter(|one| one.id.name != "c").collect();
        let pixel_bytes = 2 * 50 * 20 * 4;
        assert!((pixel_bytes - 128..=pixel_bytes).contains(&least_size(&chosen)));
    }
}
