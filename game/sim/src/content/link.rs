//! Checks packs and links their entries, or takes over those that an earlier load has linked.

use std::collections::BTreeMap;
use std::sync::Arc;

use voxcade_defs::{Field, Kind, Step, Target, Value, check, name_hash};
use voxcade_pack::{Entry, Pack};

use super::error::{EntryError, LoadError};
use super::level::LinkedLevel;
use super::model::ModelInfo;
use super::pattern::Program;
use super::prefab::LinkedPrefab;
use super::sprite::SpriteInfo;
use super::track::Track;
use super::{ByHash, Content, mods};

/// An entry's kind and the hash of its name.
type Key = (Kind, u64);

/// The full names of each kind, by their last parts.
pub type Names = BTreeMap<(Kind, String), Vec<String>>;

/// The last pack that holds an entry.
pub struct Holder {
    pub pack: usize,
    checksum: [u8; 16],
    /// What a definition refers to.
    needs: Option<Arc<[Key]>>,
}

/// An entry that no later pack overrides.
struct Latest {
    key: Key,
    entry: Entry,
    pack: usize,
}

/// Sorted by kind and name.
fn latest_entries(packs: &[Arc<Pack>]) -> Result<Vec<Latest>, LoadError> {
    let mut latest = Vec::new();
    for (index, pack) in packs.iter().enumerate() {
        let entries = pack
            .verify()
            .and_then(|()| pack.entries())
            .map_err(|error| LoadError { pack: index, message: error.to_string() })?;
        for entry in entries {
            latest.push(Latest { key: (entry.kind, name_hash(&entry.name)), entry, pack: index });
        }
    }
    latest.sort_by(|a, b| (a.entry.kind, &a.entry.name, b.pack).cmp(&(b.entry.kind, &b.entry.name, a.pack)));
    latest.dedup_by(|a, b| a.key == b.key && a.entry.name == b.entry.name);
    Ok(latest)
}

fn names_of(latest: &[Latest]) -> Names {
    let mut names = Names::new();
    for Latest { entry, .. } in latest.iter().filter(|latest| latest.entry.kind.is_asset()) {
        let last_part = entry.name.rsplit('/').next().unwrap_or(&entry.name);
        names.entry((entry.kind, last_part.to_owned())).or_default().push(entry.name.clone());
    }
    names
}

fn share<T>(hash: u64, from: &ByHash<Arc<T>>, to: &mut ByHash<Arc<T>>) -> bool {
    let Some(linked) = from.get(&hash) else { return false };
    to.insert(hash, Arc::clone(linked));
    true
}

impl Content {
    /// Checks and links packs. Later ones override earlier ones by name.
    pub fn load(packs: Vec<Arc<Pack>>) -> Result<Self, LoadError> {
        Self::load_after(packs, &Self::default())
    }

    /// The same, sooner: whatever is as it was in `earlier` is not linked again.
    pub fn load_after(packs: Vec<Arc<Pack>>, earlier: &Self) -> Result<Self, LoadError> {
        let latest = latest_entries(&packs)?;
        let holder =
            |one: &Latest| (one.key, Holder { pack: one.pack, checksum: one.entry.checksum, needs: None });
        let mut content = Self {
            holders: latest.iter().map(holder).collect(),
            mods: mods::find(&packs),
            first_packs: packs.clone(),
            packs,
            ..Self::default()
        };
        for (first, earlier_first) in content.first_packs.iter_mut().zip(&earlier.first_packs) {
            first.clone_from(earlier_first);
        }
        let has_same_names = content.asset_keys().eq(earlier.asset_keys());
        content.names = if has_same_names { Arc::clone(&earlier.names) } else { Arc::new(names_of(&latest)) };
        for one in &latest {
            if one.entry.kind.is_asset() && !content.inherit(one, earlier, has_same_names) {
                let Entry { kind, name, .. } = &one.entry;
                let failure =
                    |cause| LoadError { pack: one.pack, message: format!("{kind} `{name}`: {cause}") };
                content.add(one).map_err(failure)?;
            }
        }
        Ok(content)
    }

    fn asset_keys(&self) -> impl Iterator<Item = &Key> {
        self.holders.keys().filter(|(kind, _)| kind.is_asset())
    }

    /// Takes over an entry that is as it was in `earlier`, and says whether it did.
    fn inherit(&mut self, one: &Latest, earlier: &Self, has_same_names: bool) -> bool {
        let Some(known) = earlier.holders.get(&one.key) else { return false };
        if known.checksum != one.entry.checksum || known.pack != one.pack {
            return false;
        }
        if let Some(needs) = &known.needs {
            if !has_same_names && !needs.iter().all(|key| self.holders.contains_key(key)) {
                return false;
            }
            self.note_needs(one, Arc::clone(needs));
        }
        let (kind, hash) = one.key;
        match kind {
            Kind::Model => {
                self.may_keep_model(one, earlier) && share(hash, &earlier.models, &mut self.models)
            }
            Kind::Sprite => share(hash, &earlier.sprites, &mut self.sprites),
            Kind::Prefab => share(hash, &earlier.prefabs, &mut self.prefabs),
            Kind::Pattern => share(hash, &earlier.patterns, &mut self.patterns),
            Kind::Path => share(hash, &earlier.paths, &mut self.paths),
            Kind::Level => share(hash, &earlier.levels, &mut self.levels),
            Kind::Table => true,
            _ => false,
        }
    }

    /// A model keeps the pack that it was read from in memory. So those that have changed since the first
    /// load are read again each time, and a long session holds at most two versions of a pack.
    fn may_keep_model(&self, one: &Latest, earlier: &Self) -> bool {
        let kept = [&self.first_packs[one.pack], &self.packs[one.pack]];
        earlier
            .models
            .get(&one.key.1)
            .is_some_and(|model| kept.iter().any(|pack| Arc::ptr_eq(pack, &model.pack)))
    }

    fn note_needs(&mut self, one: &Latest, needs: Arc<[Key]>) {
        if let Some(holder) = self.holders.get_mut(&one.key) {
            holder.needs = Some(needs);
        }
    }

    fn add(&mut self, one: &Latest) -> Result<(), EntryError> {
        let pack = Arc::clone(&self.packs[one.pack]);
        let (kind, hash) = one.key;
        let name = &one.entry.name;
        match kind {
            Kind::Model => {
                self.models.insert(hash, Arc::new(ModelInfo::load(pack, name)?));
            }
            Kind::Sprite => {
                self.sprites
                    .insert(hash, Arc::new(SpriteInfo { sprite: pack.sprite(name)?, pack: one.pack }));
            }
            Kind::Prefab => {
                let prefab = LinkedPrefab::new(self.definition(one)?).map_err(EntryError::Mismatch)?;
                self.prefabs.insert(hash, Arc::new(prefab));
            }
            Kind::Pattern => {
                let program = Program::new(self.definition(one)?);
                self.patterns.insert(hash, Arc::new(program));
            }
            Kind::Path => {
                let track = Track::new(&self.definition(one)?);
                self.paths.insert(hash, Arc::new(track));
            }
            Kind::Level => {
                let level = LinkedLevel::new(name, self.definition(one)?)?;
                self.levels.insert(hash, Arc::new(level));
            }
            Kind::Table => _ = pack.table(name)?,
            Kind::Game => self.game = self.definition(one)?,
            _ => {}
        }
        Ok(())
    }

    /// A pack may come from anywhere, so its definitions get the checks that voxbake gave them.
    fn definition<T: Field>(&mut self, one: &Latest) -> Result<T, EntryError> {
        let text = self.packs[one.pack].text(one.entry.kind, &one.entry.name)?;
        let mut value: Value = serde_json::from_str(text)?;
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
        let mut needs = Vec::new();
        for mention in findings.mentions {
            let Target::Entry(kind) = mention.target else { continue };
            if self.holder(kind, &mention.text).is_none() {
                return Err(EntryError::Missing { kind, name: mention.text });
            }
            needs.push((kind, name_hash(&mention.text)));
        }
        self.note_needs(one, needs.into());
        T::from_value(&value).map_err(EntryError::Mismatch)
    }
}
