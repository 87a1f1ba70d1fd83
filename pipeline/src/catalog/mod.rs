//! The fourth stage: every asset and definition of a project by name, with those of its base packs.

mod asset;
mod index;

use std::borrow::Cow;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

pub use asset::{Asset, AssetInfo, DefinitionEntry, Origin};
use foldhash::{HashMap, HashSet};
pub use index::Lookup;
use index::NameIndex;
use voxcade_pack::{Blob, Kind, Pack, Table};

use crate::diagnostic::Diagnostic;
use crate::digest::Digest;
use crate::imported::Labels;
use crate::json::BACKSLASH_ADVICE;
use crate::names::{AssetId, last_part, normalize, suggest};

#[derive(Clone, Default)]
pub struct Catalog {
    pub assets: BTreeMap<AssetId, Asset>,
    /// The last base pack that holds each name.
    pub base: BTreeMap<AssetId, Arc<Pack>>,
    /// The optional files that a definition has taken the name of.
    pub displaced: Vec<PathBuf>,
    /// The keys in files that could not be parsed, and their last parts. Any may be a definition's name.
    unparsed: HashSet<String>,
    /// By the names of files that are not baked, and by their last parts. The first file has a name.
    passed_over: HashMap<String, PassedOver>,
    names: BTreeMap<Kind, Names>,
}

#[derive(Clone)]
struct PassedOver {
    /// How many names were noted before.
    order: usize,
    /// For whoever refers to it.
    advice: String,
}

/// The names of one kind.
#[derive(Clone, Default)]
struct Names {
    index: NameIndex,
    /// Those of optional files, which only answer references that mean nothing else.
    optional: NameIndex,
    by_lowercase: HashMap<String, String>,
    base_by_lowercase: HashMap<String, String>,
}

impl Catalog {
    pub fn add_base(&mut self, pack: Pack) -> Result<(), voxcade_pack::Error> {
        let pack = Arc::new(pack);
        for entry in pack.entries()?.into_iter().filter(|entry| entry.kind.is_asset()) {
            let names = self.names.entry(entry.kind).or_default();
            names.index.add(&entry.name);
            names.base_by_lowercase.insert(entry.name.to_lowercase(), entry.name.clone());
            self.base.insert(AssetId::new(entry.kind, entry.name), Arc::clone(&pack));
        }
        Ok(())
    }

    /// Adds an asset, unless its name is taken. An optional file gives up its name to any other asset.
    pub fn add(&mut self, id: AssetId, asset: Asset) -> Result<(), Diagnostic> {
        let AssetId { kind, name } = &id;
        let lowercase = name.to_lowercase();
        if !asset.is_optional() {
            self.displace_optional(*kind, &lowercase);
        }
        let names = self.names.entry(*kind).or_default();
        if let Some(other) = names.by_lowercase.get(&lowercase) {
            let message = if other == name {
                format!("duplicate name: there is already a {kind} called `{name}`")
            } else {
                format!(
                    "the {kind} names `{name}` and `{other}` differ only by case, which Windows and macOS cannot keep apart"
                )
            };
            let remedy = if *kind == Kind::Game { "keep the `game` table in one file" } else { "rename one" };
            let place = self.assets[&AssetId::new(*kind, other)].error("").place();
            return Err(asset.error(message).with_help(format!("{remedy}; the other is at {place}")));
        }
        if let Some(other) = names.base_by_lowercase.get(&lowercase)
            && !self.base.contains_key(&id)
        {
            let message =
                format!("the {kind} names `{name}` and `{other}`, in the base pack, differ only by case");
            let help = format!("call it `{other}` to replace that one, or choose another name");
            return Err(asset.error(message).with_help(help));
        }
        names.by_lowercase.insert(lowercase, name.clone());
        if asset.is_optional() {
            names.optional.add(name);
        } else {
            names.index.add(name);
        }
        self.assets.insert(id, asset);
        Ok(())
    }

    fn displace_optional(&mut self, kind: Kind, lowercase: &str) {
        let Some(names) = self.names.get_mut(&kind).filter(|names| !names.optional.is_empty()) else {
            return;
        };
        let Some(name) = names.by_lowercase.get(lowercase) else { return };
        if let Entry::Occupied(other) = self.assets.entry(AssetId::new(kind, name))
            && other.get().is_optional()
        {
            names.optional.remove(name);
            names.by_lowercase.remove(lowercase);
            self.displaced.push(other.remove().path().to_owned());
        }
    }

    /// Whether an asset of this project is called `id`, in any case.
    pub fn has_name(&self, id: &AssetId) -> bool {
        self.names.get(&id.kind).is_some_and(|names| names.by_lowercase.contains_key(&id.name.to_lowercase()))
    }

    /// Whether an asset called `id` would clash with another, or take a reference from one.
    pub fn is_taken(&self, id: &AssetId) -> bool {
        let Some(names) = self.names.get(&id.kind) else { return false };
        let lowercase = id.name.to_lowercase();
        names.by_lowercase.contains_key(&lowercase)
            || names.base_by_lowercase.contains_key(&lowercase)
            || names.index.has_last_part(&id.name)
    }

    /// Notes a file that gives no asset, with advice for whoever refers to `name`.
    pub fn pass_over(&mut self, name: &str, advice: String) {
        let order = self.passed_over.len();
        for name in [name, last_part(name)] {
            self.passed_over
                .entry(name.to_owned())
                .or_insert_with(|| PassedOver { order, advice: advice.clone() });
        }
    }

    /// Notes the keys of a file that could not be parsed.
    pub fn add_unparsed(&mut self, keys: Vec<String>) {
        for key in keys {
            self.unparsed.insert(last_part(&key).to_owned());
            self.unparsed.insert(key);
        }
    }

    /// What a reference means, once it is spelled by [`reference_name`].
    pub fn look_up(&self, kind: Kind, wanted: &str) -> Lookup<'_> {
        let Some(names) = self.names.get(&kind) else { return Lookup::Missing };
        match names.index.look_up(wanted) {
            Lookup::Missing => names.optional.look_up(wanted),
            meant => meant,
        }
    }

    /// The full name that `wanted` is, or is the last part of, if there is exactly one.
    pub fn find(&self, kind: Kind, wanted: &str) -> Option<&str> {
        match self.look_up(kind, wanted) {
            Lookup::Found(name) => Some(name),
            _ => None,
        }
    }

    /// Whether a reference may mean a definition in a file that could not be parsed.
    pub fn may_be_unparsed(&self, kind: Kind, wanted: &str) -> bool {
        !matches!(kind, Kind::Model | Kind::Sprite | Kind::Font | Kind::Script)
            && self.unparsed.contains(wanted)
    }

    /// What to do about a reference that means nothing. This looks at every name of the kind.
    pub fn advice(&self, kind: Kind, wanted: &str) -> Option<String> {
        if wanted.contains(['\x08', '\x0c', '\n', '\r', '\t']) {
            return Some(BACKSLASH_ADVICE.to_owned());
        }
        let stem = wanted.rsplit_once('.').map_or(wanted, |(stem, _)| stem);
        let files = [wanted, stem].into_iter().filter_map(|name| self.passed_over.get(name));
        if let Some(file) = files.min_by_key(|file| file.order) {
            return Some(file.advice.clone());
        }
        let ids = self.own_of_kind(kind).map(|(id, _)| id).chain(self.base_of_kind(kind).map(|(id, _)| id));
        let names = ids.flat_map(|id| [&*id.name, last_part(&id.name)]);
        if let Some(suggestion) = suggest(stem, names.clone()).or_else(|| suggest(last_part(stem), names)) {
            return Some(suggestion);
        }
        let (other, _) = self.names.iter().find(|(_, names)| names.index.has_last_part(last_part(stem)))?;
        Some(match (kind, other) {
            (Kind::Font, Kind::Sprite) => "there is a sprite of that name; a rule with `grid` and `font` in voxbake.json makes it a font".to_owned(),
            _ => format!("there is a {other} of that name"),
        })
    }

    /// The clips, attachment points and parts of a model or a sprite, if they are known.
    pub fn labels(&self, id: &AssetId) -> Option<Cow<'_, Labels>> {
        if let Some(asset) = self.assets.get(id) {
            return Some(Cow::Borrowed(&asset.import()?.result.labels));
        }
        let pack = self.base.get(id)?;
        Some(Cow::Owned(if id.kind == Kind::Model {
            Labels::of_model(&pack.model(&id.name).ok()?)
        } else {
            Labels::of_sprite(&pack.sprite(&id.name).ok()?)
        }))
    }

    /// A table of the project or of a base pack, unless it has errors of its own.
    pub fn table(&self, name: &str) -> Option<Table<'_>> {
        let id = AssetId::new(Kind::Table, name);
        match self.assets.get(&id) {
            Some(asset) => Table::from_entry(name, asset.ready_entry()?.bytes()).ok(),
            None => self.base.get(&id)?.table(name).ok(),
        }
    }

    /// It changes whenever a table does.
    pub fn digest_tables(&self) -> Digest {
        let own = self.own_of_kind(Kind::Table);
        let own: Vec<_> = own.map(|(id, asset)| (id, asset.ready_entry().map(Blob::checksum))).collect();
        let base = self.base_of_kind(Kind::Table);
        let base: Vec<_> = base.map(|(id, pack)| (id, pack.content_hash())).collect();
        Digest::of(&(own, base))
    }

    /// The characters that a font has glyphs for, if they are known.
    pub fn characters(&self, font: &str) -> Option<HashSet<char>> {
        let id = AssetId::new(Kind::Font, font);
        match self.assets.get(&id) {
            Some(asset) => Some(asset.import()?.result.characters.chars().collect()),
            None => Some(self.base.get(&id)?.font(font).ok()?.glyphs.into_keys().collect()),
        }
    }

    /// The project's assets of one kind, sorted.
    pub fn own_of_kind(&self, kind: Kind) -> impl Iterator<Item = (&AssetId, &Asset)> + Clone {
        self.assets.range(AssetId::new(kind, "")..).take_while(move |(id, _)| id.kind == kind)
    }

    /// Likewise those of its base packs.
    pub fn base_of_kind(&self, kind: Kind) -> impl Iterator<Item = (&AssetId, &Arc<Pack>)> + Clone {
        self.base.range(AssetId::new(kind, "")..).take_while(move |(id, _)| id.kind == kind)
    }

    /// Those that can go into packs.
    pub fn unbroken(&self) -> impl Iterator<Item = (&AssetId, &Asset)> {
        self.assets.iter().filter(|(_, asset)| !asset.is_broken)
    }

    /// Leaves out whatever refers to something that has errors, so that what remains is whole. Returns
    /// what was left out, the nearest to an error first.
    pub fn drop_dependents(&mut self) -> Vec<AssetId> {
        let mut broken: BTreeSet<&AssetId> =
            self.assets.iter().filter(|(_, asset)| asset.is_broken).map(|(id, _)| id).collect();
        if broken.is_empty() {
            return Vec::new();
        }
        let mut users = HashMap::<&AssetId, Vec<&AssetId>>::default();
        for (id, asset) in self.unbroken() {
            for used in &asset.uses {
                users.entry(used).or_default().push(id);
            }
        }
        let mut dropped = Vec::new();
        let mut newly_broken = broken.clone();
        while !newly_broken.is_empty() {
            let their_users = newly_broken.iter().filter_map(|id| users.get(id)).flatten();
            newly_broken = their_users.copied().filter(|user| broken.insert(user)).collect();
            dropped.extend(newly_broken.iter().copied().cloned());
        }
        for id in &dropped {
            if let Some(asset) = self.assets.get_mut(id) {
                asset.is_broken = true;
            }
        }
        dropped
    }
}

/// A reference as it is written, spelled as names are.
pub fn reference_name(written: &str) -> String {
    normalize(written).trim_start_matches("./").to_owned()
}
