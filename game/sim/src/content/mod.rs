//! The packs of a game, layered and linked once into what the systems need.

mod collider;
mod error;
mod level;
mod limbs;
mod link;
mod model;
mod mods;
mod pattern;
mod prefab;
mod rig;
mod scheme;
mod spans;
mod sprite;
mod track;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

pub use collider::VoxelCollider;
pub use error::{LoadError, LookupError};
use level::LinkedLevel;
pub use level::{Occurrence, Timeline};
pub use limbs::{Limbs, SeenVoxel};
use link::{Holder, Names};
pub use model::ModelInfo;
pub use pattern::{Instruction, Program};
use prefab::LinkedPrefab;
pub use prefab::ShipInfo;
pub use rig::MAX_LAYERS;
pub use scheme::{BoundAction, BoundAxis, Scheme};
pub use spans::{Span, Spans};
pub use sprite::SpriteInfo;
pub use track::{PathPoint, Track};
use voxcade_defs::{Game, Kind, Level, Name, name_hash, nearest};
use voxcade_pack::{Pack, Table};
use voxcade_script::{CallError, Datum, Limits, Meter, table_datum};

type ByHash<T> = BTreeMap<u64, T>;

/// Everything that a run reads and never changes.
#[derive(Default)]
pub struct Content {
    packs: Vec<Arc<Pack>>,
    mods: Vec<Name>,
    /// The packs of the first of a line of loads, which its unchanged models still point into.
    first_packs: Vec<Arc<Pack>>,
    holders: BTreeMap<(Kind, u64), Holder>,
    names: Arc<Names>,
    /// The settings of the whole game.
    pub game: Game,
    /// What scripts may use in a round of handlers.
    pub script_limits: Limits,
    pub(crate) prefabs: ByHash<Arc<LinkedPrefab>>,
    pub(crate) patterns: ByHash<Arc<Program>>,
    pub(crate) paths: ByHash<Arc<Track>>,
    levels: ByHash<Arc<LinkedLevel>>,
    models: ByHash<Arc<ModelInfo>>,
    sprites: ByHash<Arc<SpriteInfo>>,
    scheme: OnceLock<Scheme>,
}

impl Content {
    /// The packs, each overriding those before it.
    pub fn packs(&self) -> &[Arc<Pack>] {
        &self.packs
    }

    /// The content hash of each pack, in hexadecimal.
    pub fn pack_hashes(&self) -> Vec<Name> {
        self.packs.iter().map(|pack| Self::hash_of(pack)).collect()
    }

    /// A pack's content hash, as saves and replays name it.
    pub fn hash_of(pack: &Pack) -> Name {
        blake3::Hash::from(pack.content_hash()).to_hex().as_str().into()
    }

    /// Which of the packs an entry comes from.
    pub fn holder(&self, kind: Kind, name: &str) -> Option<usize> {
        self.holders.get(&(kind, name_hash(name))).map(|holder| holder.pack)
    }

    /// The text of a script or a definition.
    pub fn text(&self, kind: Kind, name: &str) -> Option<&str> {
        self.packs[self.holder(kind, name)?].text(kind, name).ok()
    }

    /// The full names of all entries of a kind.
    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &String> {
        let from_first = self.names.range((kind, String::new())..);
        from_first.take_while(move |(key, _)| key.0 == kind).flat_map(|(_, names)| names)
    }

    /// The entry that a script means by a full name, or by a last part that only one has.
    pub fn resolve(&self, kind: Kind, written: &str) -> Result<Name, LookupError> {
        if self.holder(kind, written).is_some() {
            return Ok(written.into());
        }
        let name = written.to_owned();
        match self.names.get(&(kind, name.clone())).map(Vec::as_slice) {
            Some([only]) => Ok(only.as_str().into()),
            Some(several) => Err(LookupError::Ambiguous { kind, name, candidates: several.to_vec() }),
            None => Err(LookupError::Unknown { kind, name }),
        }
    }

    /// The table that a script means, with the rows of every mod.
    pub fn read_table(&self, written: &str, meter: &Meter) -> Result<Datum, CallError> {
        let name = self.resolve(Kind::Table, written).map_err(CallError::refused)?;
        table_datum(&self.table_layers(&name), meter)
    }

    /// Every table of this full name: a base's, and then those of its mods.
    pub fn table_layers(&self, name: &str) -> Vec<Table<'_>> {
        self.packs.iter().filter_map(|pack| pack.table(name).ok()).collect()
    }

    /// What players can do.
    pub fn scheme(&self) -> &Scheme {
        self.scheme.get_or_init(|| Scheme::new(&self.game, |word| self.mentions(word)))
    }

    /// Whether any prefab, level or script has a word in it.
    pub fn mentions(&self, word: &str) -> bool {
        [Kind::Prefab, Kind::Level, Kind::Script].into_iter().any(|kind| {
            self.names(kind).filter_map(|name| self.text(kind, name)).any(|text| text.contains(word))
        })
    }

    /// The model with this full name.
    pub fn model(&self, name: &Name) -> Option<&ModelInfo> {
        self.models.get(&name.hash()).map(Arc::as_ref)
    }

    /// The sprite with this full name.
    pub fn sprite(&self, name: &Name) -> Option<&SpriteInfo> {
        self.sprites.get(&name.hash()).map(Arc::as_ref)
    }

    /// The levels in playing order: the campaign, then the others by name.
    pub fn levels(&self) -> Vec<(&Name, &Level)> {
        let mut levels: Vec<_> = self.levels.values().map(|linked| (&linked.name, &linked.level)).collect();
        let order = |level: &Level| level.order.unwrap_or(f32::INFINITY);
        levels.sort_by(|a, b| order(a.1).total_cmp(&order(b.1)).then_with(|| str::cmp(a.0, b.0)));
        levels
    }

    /// The level called `wanted`, or the first one.
    pub fn find_level(&self, wanted: Option<&str>) -> Result<Name, LookupError> {
        let names: Vec<&str> = self.levels().into_iter().map(|(name, _)| &**name).collect();
        let first = names.first().ok_or(LookupError::NoLevels)?;
        let name = wanted.unwrap_or(first);
        if names.contains(&name) {
            return Ok(name.into());
        }
        let nearest = nearest(name, names).map(str::to_owned);
        Err(LookupError::UnknownLevel { name: name.to_owned(), nearest })
    }

    pub(crate) fn timeline(&self, level: &Name) -> Option<Arc<Timeline>> {
        self.levels.get(&level.hash()).map(LinkedLevel::timeline)
    }

    /// The prefab `name`, if it is a ship.
    pub fn ship(&self, name: &Name) -> Option<ShipInfo> {
        self.prefabs.get(&name.hash())?.as_ship(name)
    }

    /// The ship with this name, or this last part of a name.
    pub fn find_ship(&self, wanted: &str) -> Result<Name, LookupError> {
        if let Ok(name) = self.resolve(Kind::Prefab, wanted)
            && self.ship(&name).is_some()
        {
            return Ok(name);
        }
        let ships = self.ships().iter().map(|ship| ship.name.to_string()).collect();
        Err(LookupError::UnknownShip { name: wanted.to_owned(), ships })
    }

    /// Every ship, in the hangar's order.
    pub fn ships(&self) -> Vec<ShipInfo> {
        let mut ships: Vec<_> =
            self.names(Kind::Prefab).filter_map(|name| self.ship(&name.as_str().into())).collect();
        ships.sort_by(|a, b| a.ship.order.total_cmp(&b.ship.order));
        ships
    }
}
