//! `diff`.

mod rows;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use pipeline::{AssetId, Diagnostic};
use rows::RowChanges;
use serde_json::{Value, json};
use voxcade_files::printable;
use voxcade_pack::{Entry, Error, Kind, Pack, SpriteFrame};

use crate::inspect::describe_entry;
use crate::reply::{Reply, bytes};

/// What a pack holds under one name.
struct Version {
    hash: blake3::Hash,
    description: String,
}

/// One of the two packs.
struct Side {
    pack: Pack,
    assets: BTreeMap<AssetId, Version>,
}

impl Side {
    fn open(path: &Path) -> Result<Self, Error> {
        let pack = Pack::open(path)?;
        pack.verify()?;
        let mut assets = BTreeMap::new();
        for entry in pack.entries()?.into_iter().filter(|entry| entry.kind.is_asset()) {
            let version =
                Version { hash: hash(&pack, &entry)?, description: describe_entry(&pack, &entry)?.text };
            assets.insert(AssetId { kind: entry.kind, name: entry.name }, version);
        }
        Ok(Self { pack, assets })
    }
}

/// A sprite that has only moved within the atlas keeps its hash.
fn hash(pack: &Pack, entry: &Entry) -> Result<blake3::Hash, Error> {
    let mut hasher = blake3::Hasher::new();
    let mut take_pixels = |frame: &mut SpriteFrame| {
        for row in pack.pixels(frame)? {
            hasher.update(row.as_flattened());
        }
        frame.page = 0;
        frame.rect[..2].fill(0);
        Ok::<(), Error>(())
    };
    let checksum = match entry.kind {
        Kind::Sprite => {
            let mut sprite = pack.sprite(&entry.name)?;
            sprite.frames.iter_mut().try_for_each(&mut take_pixels)?;
            sprite.encode().checksum()
        }
        Kind::Font => {
            let mut font = pack.font(&entry.name)?;
            font.glyphs.values_mut().try_for_each(|glyph| take_pixels(&mut glyph.frame))?;
            font.encode().checksum()
        }
        _ => entry.checksum,
    };
    Ok(hasher.update(&checksum).finalize())
}

/// None unless `id` is a table of both packs.
fn row_changes(old: &Pack, new: &Pack, id: &AssetId) -> Option<RowChanges> {
    if id.kind != Kind::Table {
        return None;
    }
    Some(RowChanges::between(&old.table(&id.name).ok()?, &new.table(&id.name).ok()?))
}

pub fn run(old: &Path, new: &Path, exit_code: bool) -> Result<Reply, Diagnostic> {
    let old = Side::open(old).map_err(|error| Diagnostic::error(old, error))?;
    let new = Side::open(new).map_err(|error| Diagnostic::error(new, error))?;
    let mut text = String::new();
    let mut lists = BTreeMap::from(["added", "removed", "changed"].map(|word| (word, Vec::<Value>::new())));
    for id in old.assets.keys().chain(new.assets.keys()).collect::<BTreeSet<_>>() {
        let mut detail = String::new();
        let word = match (old.assets.get(id), new.assets.get(id)) {
            (Some(was), Some(is)) if was.hash == is.hash => continue,
            (Some(was), Some(is)) => {
                if was.description != is.description {
                    detail = format!(": {} → {}", was.description, is.description);
                }
                "changed"
            }
            (Some(_), None) => "removed",
            (None, _) => "added",
        };
        text += &format!("{word:<7} {} {}{detail}\n", id.kind, printable(&id.name));
        let mut listed = json!({"kind": id.kind.name(), "name": id.name});
        if let Some(rows) = row_changes(&old.pack, &new.pack, id) {
            text += &rows.text();
            listed["rows"] = json!(rows);
        }
        lists.entry(word).or_default().push(listed);
    }
    let identical = old.pack.content_hash() == new.pack.content_hash();
    let totals =
        lists.iter().map(|(word, list)| format!("{} {word}", list.len())).collect::<Vec<_>>().join(", ");
    let summary = if identical {
        "The packs are identical".to_owned()
    } else {
        format!("{totals}; {} → {}", bytes(old.pack.size()), bytes(new.pack.size()))
    };
    let mut json = json!(lists);
    json["identical"] = identical.into();
    Ok(Reply { text, json, summary, failed: exit_code && !identical, ..Reply::default() })
}
