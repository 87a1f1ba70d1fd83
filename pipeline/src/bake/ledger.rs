//! What a build leaves in the cache for the next one from the same folder to the same packs.
//!
//! If no input and no pack has changed since, that build has nothing to do. Otherwise the ledger gives it
//! a [`Memory`]: the cache key of each source, and where the models, sounds and atlases lie in the old packs.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use voxcade_pack::{Blob, Kind};

use super::memory::Known;
use super::{Listing, Memory};
use crate::body::{Body, OldPack, Span};
use crate::imported::{Imported, Item, Labels};
use crate::stamp::Stamp;
use crate::{BakedPack, Cache, Options};

/// After this long a build reads everything again, which marks the cache's entries as still in use.
const LIFE: Duration = Duration::from_secs(7 * 86_400);

/// The last build's record, and the place for this one's.
pub struct Ledger {
    cache: Cache,
    key: blake3::Hash,
    inputs: Option<Stamp>,
    /// With its imports, which are parsed only if there is work to do.
    last: Option<(Record, Blob)>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// When a build last read everything.
    since: SystemTime,
    settings: Option<Stamp>,
    inputs: Option<Stamp>,
    packs: Vec<(PathBuf, Stamp)>,
    summary: Option<Value>,
}

/// The jobs, and the entries of each atlas.
type Lines = (Vec<Line>, Vec<(Stamp, Vec<LeftItem>)>);
/// The stamp of a job's files, their cache key, and their [`Imported`] if all of it lies in packs.
type Line = (Stamp, [u8; 32], Option<(Vec<LeftItem>, Vec<String>, u64, Labels)>);
/// A kind, a name, the number of a pack and a span there.
type LeftItem = (u16, String, usize, Span);

impl Ledger {
    /// The ledger of builds with these options and this `output` argument, if there can be one.
    pub fn open(options: &Options, output: Option<&Path>, listing: &Listing) -> Option<Self> {
        let cache = Cache::new(options.cache.as_ref().filter(|_| Stamp::SEE_ALL_EDITS)?, false);
        let call = (std::env::current_dir().ok()?, &options.dir, &options.base, options.mesh, output);
        let key = Cache::key(format!("{call:?}").as_bytes(), &json!("ledger"));
        let last = cache.get(key).and_then(|entry| {
            let [record, lines] = &entry.items[..] else { return None };
            let record: Record = serde_json::from_slice(record.body.blob().bytes()).ok()?;
            let is_fresh = record.since.elapsed().is_ok_and(|age| age < LIFE);
            is_fresh.then(|| (record, lines.body.blob().clone()))
        });
        Some(Self { cache, key, inputs: listing.stamp(), last })
    }

    /// What the last build said of itself, if its inputs and its packs are as it left them.
    pub fn standing_summary(&self) -> Option<&Value> {
        let (record, _) = self.last.as_ref().filter(|(record, _)| record.inputs == self.inputs)?;
        let is_standing = self.inputs.is_some() && record.packs.iter().all(|pack| reopen(pack).is_some());
        record.summary.as_ref().filter(|_| is_standing)
    }

    /// What the last build knew of each source.
    pub fn memory(&self) -> Memory {
        let Some((record, lines)) = &self.last else { return Memory::default() };
        let packs: Vec<_> = record.packs.iter().map(reopen).collect();
        let item = |(kind, name, pack, span): LeftItem| {
            let body = Body::Left(Arc::clone(packs.get(pack)?.as_ref()?), span);
            Some(Item { kind: Kind::from_number(kind)?, name, body })
        };
        let known = |(stamp, key, left): Line| {
            let imported = left.and_then(|(items, warnings, triangles, labels)| {
                let items = items.into_iter().map(item).collect::<Option<_>>()?;
                Some(Arc::new(Imported { items, warnings, triangles, labels }))
            });
            (stamp, Known { key: Some(blake3::Hash::from_bytes(key)), imported })
        };
        let (imports, atlases): Lines = postcard::from_bytes(lines.bytes()).unwrap_or_default();
        let atlas = |(stamp, items): (Stamp, Vec<LeftItem>)| {
            Some((stamp, items.into_iter().map(item).collect::<Option<_>>()?))
        };
        Memory {
            settings: record.settings,
            imports: imports.into_iter().map(known).collect(),
            atlases: atlases.into_iter().filter_map(atlas).collect(),
            linked: None,
        }
    }

    /// Records a build that has written `packs` to `paths`. One that had errors gives no `summary`.
    pub fn save(&self, memory: &Memory, packs: &[BakedPack], paths: &[PathBuf], summary: Option<Value>) {
        let stamp = |(pack, path): (&BakedPack, &PathBuf)| {
            let (file, stamp) = open(path)?;
            // Another build may have replaced it already.
            pack.file.begins(&file).then(|| (path.clone(), stamp))
        };
        let Some(stamps) = packs.iter().zip(paths).map(stamp).collect() else { return };
        let since = self.last.as_ref().map_or_else(SystemTime::now, |(record, _)| record.since);
        let record = Record { since, settings: memory.settings, inputs: self.inputs, packs: stamps, summary };
        if let (Ok(record), Ok(lines)) =
            (serde_json::to_vec(&record), postcard::to_stdvec(&lines(memory, packs)))
        {
            let items = [record, lines].map(|text| Item::new(Kind::Script, "", Blob::new(text)));
            self.cache.put(self.key, &Imported { items: items.into(), ..Imported::default() });
        }
    }
}

fn lines(memory: &Memory, packs: &[BakedPack]) -> Lines {
    let mut spans = HashMap::new();
    // An entry is copied as it is stored, so that has to suit whichever pack comes to want it.
    if packs.iter().all(|pack| pack.is_compressed == packs[0].is_compressed) {
        for (number, pack) in packs.iter().enumerate() {
            spans.extend(pack.file.spans().map(|span| (span.checksum, (number, span))));
        }
    }
    let item = |item: &Item| {
        let &(pack, span) = spans.get(&item.body.checksum())?;
        Some((item.kind as u16, item.name.clone(), pack, span))
    };
    let line = |(&stamp, known): (&Stamp, &Known)| {
        let is_unread =
            |imported: &&Arc<Imported>| imported.items.iter().all(|item| Body::is_unread(item.kind));
        let left = known.imported.as_ref().filter(is_unread).and_then(|imported| {
            let items = imported.items.iter().map(item).collect::<Option<_>>()?;
            Some((items, imported.warnings.clone(), imported.triangles, imported.labels.clone()))
        });
        Some((stamp, known.key?.into(), left))
    };
    let atlas =
        |(&stamp, items): (&Stamp, &Vec<Item>)| Some((stamp, items.iter().map(item).collect::<Option<_>>()?));
    (memory.imports.iter().filter_map(line).collect(), memory.atlases.iter().filter_map(atlas).collect())
}

fn open(path: &Path) -> Option<(File, Stamp)> {
    // Opening a pipe would wait for a writer.
    let file = path.is_file().then(|| File::open(path).ok())??;
    Stamp::of(path, &file.metadata().ok()?).map(|stamp| (file, stamp))
}

/// A pack, if it still has its stamp.
fn reopen((path, stamp): &(PathBuf, Stamp)) -> Option<Arc<OldPack>> {
    let (file, _) = open(path).filter(|(_, found)| found == stamp)?;
    Some(Arc::new(OldPack { modified: file.metadata().ok()?.modified().ok()?, file }))
}
