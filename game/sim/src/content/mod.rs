//! The packs of a game, layered and linked once into what the systems need.

mod blueprint;
mod body;
mod model;
mod pattern;
mod spans;
mod sprite;
mod track;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use blueprint::{Blueprint, ShipInfo};
pub use body::Body;
pub use model::ModelInfo;
pub use pattern::{Instruction, Program};
pub use spans::{Span, Spans};
pub use sprite::SpriteInfo;
pub use track::Track;
use voxcade_defs::{Event, Field, Game, Kind, Level, Name, Step, Target, Value, check, name_hash, nearest};
use voxcade_pack::Pack;

use crate::ticks;

/// Why packs cannot be played.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct LoadError {
    /// Which of the packs is at fault.
    pub pack: usize,
    /// What is wrong with it.
    pub message: String,
}

/// A level, with its events in the order that they happen.
pub struct Timeline {
    pub name: Name,
    pub level: Level,
    /// The tick of the level's clock, the event, and which of its `count` this is.
    pub schedule: Vec<(u32, usize, u32)>,
}

/// The most entities that a level's events may create in all.
const MAX_SCHEDULE: usize = 1 << 22;

type ByHash<T> = BTreeMap<u64, T>;

/// Everything that a run reads and never changes.
#[derive(Default)]
pub struct Content {
    packs: Vec<Arc<Pack>>,
    /// The last pack that holds each entry.
    holders: BTreeMap<(Kind, u64), usize>,
    /// The full names of each kind, by their last parts.
    names: BTreeMap<(Kind, String), Vec<String>>,
    /// The settings of the whole game.
    pub game: Game,
    pub(crate) prefabs: ByHash<Arc<Blueprint>>,
    pub(crate) patterns: ByHash<Program>,
    pub(crate) paths: ByHash<Track>,
    pub(crate) levels: ByHash<Arc<Timeline>>,
    models: ByHash<ModelInfo>,
    sprites: ByHash<SpriteInfo>,
}

impl Content {
    /// Checks and links packs. Later ones override earlier ones by name.
    pub fn load(packs: Vec<Arc<Pack>>) -> Result<Self, LoadError> {
        Self::load_after(packs, &Self::default())
    }

    /// The same, sooner: prefabs and levels that are as they were in `earlier` are not read again.
    pub fn load_after(packs: Vec<Arc<Pack>>, earlier: &Self) -> Result<Self, LoadError> {
        let (mut content, mut latest) = (Self::default(), BTreeMap::new());
        for (index, pack) in packs.iter().enumerate() {
            let entries = pack
                .verify()
                .and_then(|()| pack.entries())
                .map_err(|error| LoadError { pack: index, message: error.to_string() })?;
            latest.extend(entries.into_iter().map(|entry| ((entry.kind, entry.name), index)));
        }
        content.holders =
            latest.iter().map(|((kind, name), &index)| ((*kind, name_hash(name)), index)).collect();
        content.packs = packs;
        for (kind, name) in latest.keys().filter(|(kind, _)| kind.is_asset()) {
            let last_part = name.rsplit('/').next().unwrap_or(name);
            content.names.entry((*kind, last_part.to_owned())).or_default().push(name.clone());
        }
        // What an earlier definition refers to must still be there.
        let lacks_nothing =
            earlier.holders.keys().all(|id| !id.0.is_asset() || content.holders.contains_key(id));
        for ((kind, name), pack) in latest {
            if lacks_nothing && content.inherit(earlier, kind, &name).is_some() {
                continue;
            }
            content
                .add(pack, kind, &name)
                .map_err(|message| LoadError { pack, message: format!("{kind} `{name}`: {message}") })?;
        }
        Ok(content)
    }

    fn inherit(&mut self, earlier: &Self, kind: Kind, name: &str) -> Option<()> {
        let (hash, is_same) = (name_hash(name), || earlier.text(kind, name) == self.text(kind, name));
        match kind {
            Kind::Prefab if is_same() => drop(self.prefabs.insert(hash, earlier.prefabs.get(&hash)?.clone())),
            Kind::Level if is_same() => drop(self.levels.insert(hash, earlier.levels.get(&hash)?.clone())),
            _ => return None,
        }
        Some(())
    }

    fn add(&mut self, index: usize, kind: Kind, name: &str) -> Result<(), String> {
        let (pack, hash) = (self.packs[index].clone(), name_hash(name));
        match kind {
            Kind::Model => drop(
                self.models.insert(hash, ModelInfo::load(pack, name).map_err(|error| error.to_string())?),
            ),
            Kind::Sprite => drop(self.sprites.insert(
                hash,
                SpriteInfo { sprite: pack.sprite(name).map_err(|error| error.to_string())?, pack: index },
            )),
            Kind::Prefab => {
                drop(self.prefabs.insert(hash, Blueprint::new(self.definition(&pack, kind, name)?)?.into()))
            }
            Kind::Pattern => {
                drop(self.patterns.insert(hash, Program::new(self.definition(&pack, kind, name)?)))
            }
            Kind::Path => drop(self.paths.insert(hash, Track::new(&self.definition(&pack, kind, name)?))),
            Kind::Level => {
                drop(self.levels.insert(hash, Arc::new(timeline(name, self.definition(&pack, kind, name)?)?)))
            }
            Kind::Game => self.game = self.definition(&pack, kind, name)?,
            _ => {}
        }
        Ok(())
    }

    /// A pack may come from anywhere, so its definitions get the checks that voxbake gave them.
    fn definition<T: Field>(&self, pack: &Pack, kind: Kind, name: &str) -> Result<T, String> {
        let text = pack.text(kind, name).map_err(|error| error.to_string())?;
        let mut value: Value = serde_json::from_str(text).map_err(|error| error.to_string())?;
        let findings = check(&T::shape(), &mut value);
        if let Some(problem) = findings.problems.first() {
            let is_unknown =
                problem.in_key || matches!(problem.path.last(), Some(Step::Key(key)) if key == "type");
            return Err(problem.message.clone()
                + if is_unknown { "; a newer release may have baked this pack" } else { "" });
        }
        for mention in findings.mentions {
            if let Target::Entry(kind) = mention.target
                && self.holder(kind, &mention.text).is_none()
            {
                return Err(format!(
                    "it needs the {kind} `{}`, which no pack has; a mod needs its base pack, or `--mod`",
                    mention.text
                ));
            }
        }
        T::from_value(&value).map_err(|error| error.to_string())
    }

    /// The packs, in order.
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
    pub fn resolve(&self, kind: Kind, written: &str) -> Result<Name, String> {
        match self.names.get(&(kind, written.to_owned())).map(Vec::as_slice) {
            _ if self.holder(kind, written).is_some() => Ok(written.into()),
            Some([only]) => Ok(only.as_str().into()),
            Some(several) => Err(format!("`{written}` could mean the {kind} {}", several.join(" or "))),
            None => Err(format!("there is no {kind} named `{written}`")),
        }
    }

    /// A model.
    pub fn model(&self, name: &Name) -> Option<&ModelInfo> {
        self.models.get(&name.hash())
    }

    /// A sprite.
    pub fn sprite(&self, name: &Name) -> Option<&SpriteInfo> {
        self.sprites.get(&name.hash())
    }

    /// The levels in playing order: the campaign, then the others by name.
    pub fn levels(&self) -> Vec<(&Name, &Level)> {
        let mut levels: Vec<_> =
            self.levels.values().map(|timeline| (&timeline.name, &timeline.level)).collect();
        let order = |level: &Level| level.order.unwrap_or(f32::INFINITY);
        levels.sort_by(|a, b| order(a.1).total_cmp(&order(b.1)).then_with(|| str::cmp(a.0, b.0)));
        levels
    }

    /// The level called `wanted`, or the first one.
    pub fn find_level(&self, wanted: Option<&str>) -> Result<Name, String> {
        let levels = self.levels();
        let names = || levels.iter().map(|(name, _)| &***name);
        match wanted {
            _ if levels.is_empty() => {
                Err("there is no level to play; add one to a `levels` table".to_owned())
            }
            Some(wanted) if !names().any(|name| name == wanted) => {
                let help = nearest(wanted, names())
                    .map_or("`voxcade levels` lists them".to_owned(), |near| {
                        format!("did you mean `{near}`?")
                    });
                Err(format!("there is no level named `{wanted}`; {help}"))
            }
            _ => Ok(wanted.unwrap_or(levels[0].0).into()),
        }
    }
}

fn timeline(name: &str, level: Level) -> Result<Timeline, String> {
    let mut schedule = Vec::new();
    for (index, Event { time, count, interval, .. }) in level.events.iter().enumerate() {
        schedule.extend((0..*count).map(|copy| (ticks(time + interval * copy as f32), index, copy)));
        if schedule.len() > MAX_SCHEDULE {
            return Err(format!("its events create more than the limit of {MAX_SCHEDULE} entities"));
        }
    }
    schedule.sort_unstable();
    Ok(Timeline { name: name.into(), level, schedule })
}
