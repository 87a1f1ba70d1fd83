//! `diff`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pipeline::Diagnostic;
use serde_json::json;
use voxcade_files::printable;
use voxcade_pack::{Error, Kind, Pack, SpriteFrame};

use crate::inspect::describe_entry;
use crate::reply::{Reply, bytes};

/// For each asset, a hash of what it is and a line about it.
type Contents = BTreeMap<(Kind, String), (blake3::Hash, String)>;

fn contents(pack: &Pack) -> Result<Contents, Error> {
    pack.verify()?;
    let mut contents = Contents::new();
    for entry in pack.entries()?.into_iter().filter(|entry| entry.kind.is_asset()) {
        let mut hasher = blake3::Hasher::new();
        // A sprite that has only moved within the atlas has not changed.
        let mut lift = |frame: &mut SpriteFrame| {
            pack.pixels(frame)?.for_each(|row| _ = hasher.update(row.as_flattened()));
            (frame.page, frame.rect[0], frame.rect[1]) = (0, 0, 0);
            Ok::<(), Error>(())
        };
        let description = match entry.kind {
            Kind::Sprite => {
                let mut sprite = pack.sprite(&entry.name)?;
                sprite.frames.iter_mut().try_for_each(&mut lift)?;
                sprite.encode().bytes().to_vec()
            }
            Kind::Font => {
                let mut font = pack.font(&entry.name)?;
                font.glyphs.values_mut().try_for_each(|glyph| lift(&mut glyph.frame))?;
                font.encode().bytes().to_vec()
            }
            _ => entry.checksum.to_vec(),
        };
        let line = describe_entry(pack, &entry)?.0;
        contents.insert((entry.kind, entry.name), (hasher.update(&description).finalize(), line));
    }
    Ok(contents)
}

pub fn run(old: &Path, new: &Path, exit_code: bool) -> Result<Reply, Diagnostic> {
    let open = |path: &Path| {
        Pack::open(path)
            .and_then(|pack| Ok((contents(&pack)?, pack)))
            .map_err(|error| Diagnostic::error(path, error))
    };
    let ((before, old), (after, new)) = (open(old)?, open(new)?);
    let (mut text, mut lists) =
        (String::new(), BTreeMap::from(["added", "removed", "changed"].map(|word| (word, Vec::new()))));
    for id @ (kind, name) in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
        let (word, detail) = match (before.get(id), after.get(id)) {
            (Some(was), Some(is)) if was.0 == is.0 => continue,
            (Some(was), Some(is)) if was.1 != is.1 => ("changed", format!(": {} → {}", was.1, is.1)),
            (Some(_), Some(_)) => ("changed", String::new()),
            (Some(_), None) => ("removed", String::new()),
            (None, _) => ("added", String::new()),
        };
        text += &format!("{word:<7} {kind} {}{detail}\n", printable(name));
        lists.entry(word).or_default().push(json!({"kind": kind.name(), "name": name}));
    }
    let identical = old.content_hash() == new.content_hash();
    let totals =
        lists.iter().map(|(word, list)| format!("{} {word}", list.len())).collect::<Vec<_>>().join(", ");
    let summary = if identical {
        "The packs are identical".to_owned()
    } else {
        format!("{totals}; {} → {}", bytes(old.size()), bytes(new.size()))
    };
    let mut json = json!(lists);
    json["identical"] = identical.into();
    Ok(Reply { text, json, summary, failed: exit_code && !identical, ..Reply::default() })
}
