//! Which packs are mods, whose scores are kept apart from the plain game's.

use std::collections::BTreeSet;
use std::sync::Arc;

use voxcade_defs::{Kind, Name};
use voxcade_pack::Pack;

use super::Content;

/// The content hash of each pack that replaces something beneath it, or adds a level. A painted ship does
/// neither.
pub fn find(packs: &[Arc<Pack>]) -> Vec<Name> {
    let mut mods = Vec::new();
    if packs.len() < 2 {
        return mods;
    }
    let mut seen = BTreeSet::new();
    for (index, pack) in packs.iter().enumerate() {
        let mut is_mod = false;
        for entry in pack.entries().into_iter().flatten().filter(|entry| entry.kind.is_asset()) {
            is_mod |= entry.kind == Kind::Level;
            is_mod |= !seen.insert((entry.kind, entry.name));
        }
        if is_mod && index > 0 {
            mods.push(Content::hash_of(pack));
        }
    }
    mods
}

impl Content {
    /// The content hashes of the packs that change the first one.
    pub fn mods(&self) -> &[Name] {
        &self.mods
    }

    /// What its scores are kept under: the game's title, and a digest of its mods if it has any.
    pub fn edition(&self) -> Name {
        if self.mods.is_empty() {
            return self.game.title.clone();
        }
        let mut digest = blake3::Hasher::new();
        for hash in &self.mods {
            digest.update(hash.as_bytes());
        }
        format!("{} + {:.16}", self.game.title, digest.finalize().to_hex().as_str()).as_str().into()
    }
}
