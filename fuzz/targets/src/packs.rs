//! Packs: their header and index, and what is in their entries.

use std::path::Path;
use std::sync::LazyLock;

use pipeline::export::{Format, export_atlas, export_sprite};
use serde_json::Value;
use voxcade_pack::{Blob, Entry, Kind, Pack, PackWriter};

use crate::edits::{Choices, edit};
use crate::scenes::{SCENES, TICKS};
use crate::{fixture, models, play};

pub fn samples() -> Vec<Vec<u8>> {
    let mut writer = PackWriter::default();
    writer.add(Kind::Script, "a", Blob::new(b"return {}".repeat(9)).compressed());
    writer.add(Kind::Level, "b", Blob::new(b"{}".into()));
    vec![writer.finish().unwrap(), fixture("game.vxpack")]
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// Seals the 64 bytes at `offset`, as `docs/pack-format.md` says.
fn seal(pack: &mut [u8], offset: usize) {
    let covered = (offset as u64).to_le_bytes().into_iter().chain(pack[offset..][..56].iter().copied());
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    let hash = covered.fold(0xcbf2_9ce4_8422_2325, step);
    pack[offset + 56..][..8].copy_from_slice(&hash.to_le_bytes());
}

/// Makes the length, the seals, the content hash and the checksums of stored entries right.
fn make_valid(pack: &mut [u8]) -> Option<()> {
    let length = pack.len();
    let claimed_entries = number(&pack.get(..64)?[12..16]);
    let entries = claimed_entries.min(length / 64 - 1);
    let mut names_end = 64 * (entries + 1);
    for at in (1..=entries).map(|index| 64 * index) {
        let field = |start: usize, width: usize| number(&pack[at + start..][..width]);
        names_end = names_end.max(field(16, 8).saturating_add(field(4, 4)));
        let stored = pack.get(field(24, 8)..).and_then(|rest| rest.get(..field(36, 4)));
        let is_uncompressed = field(2, 2) == 0;
        if is_uncompressed && let Some(stored) = stored {
            let hash = blake3::hash(stored);
            pack[at + 40..][..16].copy_from_slice(&hash.as_bytes()[..16]);
        }
        seal(pack, at);
    }
    let hash = blake3::hash(&pack[64..names_end.min(length)]);
    pack[16..24].copy_from_slice(&(length as u64).to_le_bytes());
    pack[24..56].copy_from_slice(hash.as_bytes());
    seal(pack, 0);
    Some(())
}

pub fn container(bytes: &[u8]) -> bool {
    let mut bytes = bytes.to_vec();
    make_valid(&mut bytes);
    let Ok(pack) = Pack::from_vec(bytes) else { return false };
    for entry in pack.entries().unwrap_or_default() {
        assert!(pack.bytes(entry.kind, &entry.name).map_or(true, |bytes| bytes.len() == entry.size));
    }
    play::pack(pack, play::FIXTURE_TICKS)
}

fn change(blob: &mut Blob, choices: &mut Choices) {
    let mut bytes = blob.bytes().to_vec();
    if let Ok(mut value) = serde_json::from_slice::<Value>(&bytes) {
        edit(&mut value, choices);
        bytes = value.to_string().into();
    } else {
        let at = choices.below(bytes.len());
        bytes[at] = choices.below(256) as u8;
    }
    *blob = Blob::new(bytes);
}

/// The entries of each scene's pack.
static ENTRIES: LazyLock<Vec<Vec<(Entry, Blob)>>> = LazyLock::new(|| {
    let entries = |pack: &Pack| {
        let with_blob = |entry: Entry| {
            let blob = Blob::new(pack.bytes(entry.kind, &entry.name).unwrap().into());
            (entry, blob)
        };
        pack.entries().unwrap().into_iter().map(with_blob).collect()
    };
    SCENES.iter().map(|scene| entries(&scene.pack)).collect()
});

/// Changes one entry of a scene's pack, and then exports it or plays the pack.
pub fn entries(scene: usize, choices: &mut Choices) -> bool {
    let entries = &ENTRIES[scene];
    let chosen = choices.below(entries.len());
    let mut writer = PackWriter::default();
    for (index, (entry, blob)) in entries.iter().enumerate() {
        let mut blob = blob.clone();
        if index == chosen {
            choices.change(|choices| change(&mut blob, choices));
        }
        writer.add(entry.kind, &entry.name, blob);
    }
    let pack = Pack::from_vec(writer.finish().unwrap()).unwrap();
    match (entries[chosen].0.kind, choices.below(2)) {
        (Kind::Model | Kind::Shape | Kind::Palette, 1) => {
            models::export_as(choices.pick(&Vec::from_iter(Format::exports())).unwrap(), &pack, "robot");
            pack.verify().is_ok()
        }
        (Kind::Sprite | Kind::Page, 1) => {
            drop(export_sprite(&pack, "dots"));
            export_atlas(&pack, Path::new("atlas.json")).is_ok()
        }
        _ => play::pack(pack, TICKS),
    }
}
