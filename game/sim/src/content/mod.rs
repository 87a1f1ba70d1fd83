//! The packs of a game, layered and linked once into what the systems need.

mod collider;
mod error;
mod level;
mod limbs;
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
use error::EntryError;
pub use error::{LoadError, LookupError};
use level::LinkedLevel;
pub use level::{Occurrence, Timeline};
pub use limbs::{Limbs, SeenVoxel};
pub use model::ModelInfo;
pub use pattern::{Instruction, Program};
use prefab::LinkedPrefab;
pub use prefab::ShipInfo;
pub use rig::MAX_LAYERS;
pub use scheme::{BoundAction, BoundAxis, Scheme};
pub use spans::{Span, Spans};
pub use sprite::SpriteInfo;
pub use track::{PathPoint, Track};
use voxcade_defs::{Field, Game, Kind, Level, Name, Step, Target, Value, check, name_hash, nearest};
use voxcade_pack::{Pack, Table};
use voxcade_script::{CallError, Datum, Limits, Meter, table_datum};

type ByHash<T> = BTreeMap<u64, T>;

/// Everything that a run reads and never changes.
#[derive(Default)]
pub struct Content {
    packs: Vec<Arc<Pack>>,
    mods: Vec<Name>,
    /// The last pack that holds each entry.
    holders: BTreeMap<(Kind, u64), usize>,
    /// The full names of each kind, by their last parts.
    names: BTreeMap<(Kind, String), Vec<String>>,
    /// The settings of the whole game.
    pub game: Game,
    /// What scripts may use in a round of handlers.
    pub script_limits: Limits,
    pub(crate) prefabs: ByHash<Arc<LinkedPrefab>>,
    pub(crate) patterns: ByHash<Program>,
    pub(crate) paths: ByHash<Track>,
    levels: ByHash<Arc<LinkedLevel>>,
    models: ByHash<ModelInfo>,
    sprites: ByHash<SpriteInfo>,
    scheme: OnceLock<Scheme>,
}

impl Content {
    /// Checks and links packs. Later ones override earlier ones by name.
    pub fn load(packs: Vec<Arc<Pack>>) -> Result<Self, LoadError> {
        Self::load_after(packs, &Self::default())
    }

    /// The same, sooner: prefabs and levels that are as they were in `earlier` are not read again.
    pub fn load_after(packs: Vec<Arc<Pack>>, earlier: &Self) -> Result<Self, LoadError> {
        let mut content = Self::default();
        let mut latest = BTreeMap::new();
        for (index, pack) in packs.iter().enumerate() {
            let entries = pack
                .verify()
                .and_then(|()| pack.entries())
                .map_err(|error| LoadError { pack: index, message: error.to_string() })?;
            latest.extend(entries.into_iter().map(|entry| ((entry.kind, entry.name), index)));
        }
        content.holders =
            latest.iter().map(|((kind, name), &index)| ((*kind, name_hash(name)), index)).collect();
        content.mods = mods::find(&packs);
        content.packs = packs;
        for (kind, name) in latest.keys().filter(|(kind, _)| kind.is_asset()) {
            let last_part = name.rsplit('/').next().unwrap_or(name);
            content.names.entry((*kind, last_part.to_owned())).or_default().push(name.clone());
        }
        // What an earlier definition refers to must still be there.
        let lacks_nothing =
            earlier.holders.keys().all(|id @ (kind, _)| !kind.is_asset() || content.holders.contains_key(id));
        for ((kind, name), pack) in latest {
            if lacks_nothing && content.inherit(earlier, kind, &name) {
                continue;
            }
            content
                .add(pack, kind, &name)
                .map_err(|cause| LoadError { pack, message: format!("{kind} `{name}`: {cause}") })?;
        }
        Ok(content)
    }

    /// Takes over a prefab or a level that is as it was in `earlier`, and says whether it did.
    fn inherit(&mut self, earlier: &Self, kind: Kind, name: &str) -> bool {
        if !matches!(kind, Kind::Prefab | Kind::Level) || earlier.text(kind, name) != self.text(kind, name) {
            return false;
        }
        let hash = name_hash(name);
        if kind == Kind::Prefab
            && let Some(prefab) = earlier.prefabs.get(&hash)
        {
            self.prefabs.insert(hash, prefab.clone());
            true
        } else if kind == Kind::Level
            && let Some(level) = earlier.levels.get(&hash)
        {
            self.levels.insert(hash, level.clone());
            true
        } else {
            false
        }
    }

    fn add(&mut self, index: usize, kind: Kind, name: &str) -> Result<(), EntryError> {
        let pack = self.packs[index].clone();
        let hash = name_hash(name);
        match kind {
            Kind::Model => {
                self.models.insert(hash, ModelInfo::load(pack, name)?);
            }
            Kind::Sprite => {
                self.sprites.insert(hash, SpriteInfo { sprite: pack.sprite(name)?, pack: index });
            }
            Kind::Prefab => {
                let prefab = LinkedPrefab::new(self.definition(&pack, kind, name)?);
                self.prefabs.insert(hash, Arc::new(prefab.map_err(EntryError::Mismatch)?));
            }
            Kind::Pattern => {
                self.patterns.insert(hash, Program::new(self.definition(&pack, kind, name)?));
            }
            Kind::Path => {
                self.paths.insert(hash, Track::new(&self.definition(&pack, kind, name)?));
            }
            Kind::Level => {
                let level = LinkedLevel::new(name, self.definition(&pack, kind, name)?)?;
                self.levels.insert(hash, Arc::new(level));
            }
            Kind::Table => _ = pack.table(name)?,
            Kind::Game => self.game = self.definition(&pack, kind, name)?,
            _ => {}
        }
        Ok(())
    }

    /// A pack may come from anywhere, so its definitions get the checks that voxbake gave them.
    fn definition<T: Field>(&self, pack: &Pack, kind: Kind, name: &str) -> Result<T, EntryError> {
        let mut value: Value = serde_json::from_str(pack.text(kind, name)?)?;
        let findings = check(&T::value_type(), &mut value);
        if let Some(problem) = findings.problems.into_iter().next() {
            let is_unknown =
                problem.in_key || matches!(problem.path.last(), Some(Step::Key(key)) if key == "type");
            let message = problem.message;
            return Err(if is_unknown {
                EntryError::UnknownKey(message)
            } else {
                EntryError::Invalid(message)
            });
        }
        for mention in findings.mentions {
            if let Target::Entry(kind) = mention.target
                && self.holder(kind, &mention.text).is_none()
            {
                return Err(EntryError::Missing { kind, name: mention.text });
            }
        }
        T::from_value(&value).map_err(EntryError::Mismatch)
    }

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
        self.holders.get(&(kind, name_hash(name))).copied()
    }

    /// The text of a script or a definition.
    pub fn text(&self, kind: Kind, name: &str) -> Option<&str> {
        self.packs[self.holder(kind, name)?].text(kind, name).ok()
    }

    /// The full names of all entries of a kind.
    pub fn names(&self, kind: Kind) -> impl Iterator<Item = &String> {
        self.names.iter().filter(move |(key, _)| key.0 == kind).flat_map(|(_, names)| names)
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
        self.models.get(&name.hash())
    }

    /// The sprite with this full name.
    pub fn sprite(&self, name: &Name) -> Option<&SpriteInfo> {
        self.sprites.get(&name.hash())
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
