//! Every asset and definition of a project by name, with those of its base packs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use voxcade_defs::nearest;
use voxcade_pack::{Kind, Pack};

use crate::Diagnostic;
use crate::body::Body;
use crate::imported::{Imported, Labels};
use crate::json::BACKSLASH_ADVICE;
use crate::scan::normalize;

/// Advice compares a name with every other, so only this many missing references get it.
const MAX_ADVISED: usize = 100;

/// What identifies an asset or a definition.
pub type Id = (Kind, String);

/// An asset or a definition of the project.
pub struct Asset {
    /// An error without a message, placed where the asset comes from.
    pub place: Diagnostic,
    /// What a pack's patterns can match it by.
    pub aliases: [String; 2],
    /// Its own entry; none if it has errors.
    pub body: Option<Body>,
    /// All that its file gave, if it is not a definition.
    pub imported: Option<Arc<Imported>>,
    pub uses: BTreeSet<Id>,
    /// Whether it may go unused without a warning.
    pub keep: bool,
}

/// What reports show of an asset or a definition.
#[derive(Clone, Debug)]
pub struct AssetInfo {
    /// Its kind.
    pub kind: Kind,
    /// Its name.
    pub name: String,
    /// The file that it comes from.
    pub path: PathBuf,
    /// Its bytes before compression, with its shapes or pixels.
    pub size: u64,
    /// The triangles in a model's heaviest frame.
    pub triangles: u64,
    /// What it refers to.
    pub uses: Vec<(Kind, String)>,
}

#[derive(Default)]
pub struct Catalog {
    pub assets: BTreeMap<Id, Asset>,
    /// The last base pack that holds each name.
    pub base: BTreeMap<Id, Arc<Pack>>,
    /// The keys in files that could not be parsed, any of which may be a definition's name.
    pub unparsed: BTreeSet<String>,
    /// The names of files that are not baked, each with advice for whoever refers to it.
    pub passed_over: BTreeMap<String, String>,
    by_lowercase: HashMap<Id, String>,
    base_by_lowercase: HashMap<Id, String>,
    by_last_part: HashMap<Id, BTreeSet<String>>,
    misses: AtomicUsize,
}

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

impl Catalog {
    pub fn add_base(&mut self, pack: Pack) -> Result<(), voxcade_pack::Error> {
        let pack = Arc::new(pack);
        for entry in pack.entries()?.into_iter().filter(|entry| entry.kind.is_asset()) {
            self.by_last_part
                .entry((entry.kind, last_part(&entry.name).to_owned()))
                .or_default()
                .insert(entry.name.clone());
            self.base_by_lowercase.insert((entry.kind, entry.name.to_lowercase()), entry.name.clone());
            self.base.insert((entry.kind, entry.name), pack.clone());
        }
        Ok(())
    }

    /// Adds an asset, unless its name is taken.
    pub fn add(&mut self, (kind, name): Id, asset: Asset) -> Result<(), Diagnostic> {
        if let Some(other) = self.by_lowercase.get(&(kind, name.to_lowercase())) {
            let message = if *other == name {
                format!("duplicate name: there is already a {kind} called `{name}`")
            } else {
                format!(
                    "the {kind} names `{name}` and `{other}` differ only by case, which Windows and macOS cannot keep apart"
                )
            };
            let remedy = if kind == Kind::Game { "keep the `game` table in one file" } else { "rename one" };
            let help =
                format!("{remedy}; the other is at {}", self.assets[&(kind, other.clone())].place.place());
            return Err(Diagnostic { message, ..asset.place }.with_help(help));
        }
        let id = (kind, name.clone());
        if let Some(other) =
            self.base_by_lowercase.get(&(kind, name.to_lowercase())).filter(|_| !self.base.contains_key(&id))
        {
            let message =
                format!("the {kind} names `{name}` and `{other}`, in the base pack, differ only by case");
            let help = format!("call it `{other}` to replace that one, or choose another name");
            return Err(Diagnostic { message, ..asset.place }.with_help(help));
        }
        self.by_lowercase.insert((kind, name.to_lowercase()), name.clone());
        self.by_last_part.entry((kind, last_part(&name).to_owned())).or_default().insert(name.clone());
        self.assets.insert(id, asset);
        Ok(())
    }

    /// The full name that `written` is, or is the last part of, if there is exactly one.
    pub fn find(&self, kind: Kind, written: &str) -> Option<String> {
        let id = (kind, written.to_owned());
        let only = self.by_last_part.get(&id).filter(|names| names.len() == 1).and_then(BTreeSet::first);
        if self.assets.contains_key(&id) || self.base.contains_key(&id) { Some(id.1) } else { only.cloned() }
    }

    /// The full name that a reference means, or a message and advice.
    pub fn resolve(&self, kind: Kind, written: &str) -> Result<String, (String, Option<String>)> {
        let id = (kind, normalize(written).trim_start_matches("./").to_owned());
        if self.assets.contains_key(&id) || self.base.contains_key(&id) {
            return Ok(id.1);
        }
        match self.by_last_part.get(&id).map(Vec::from_iter).as_deref() {
            Some([only]) => return Ok((*only).clone()),
            Some(several) => {
                let names = several.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
                return Err((
                    format!("`{written}` is ambiguous: it could mean the {kind} {names}"),
                    Some("write the full name".to_owned()),
                ));
            }
            None => {}
        }
        let advice = (self.misses.fetch_add(1, Ordering::Relaxed) < MAX_ADVISED).then(|| self.advice(&id));
        Err((format!("there is no {kind} named `{written}`"), advice.flatten()))
    }

    /// What to do about a reference that means nothing.
    fn advice(&self, (kind, wanted): &Id) -> Option<String> {
        if wanted.contains(['\x08', '\x0c', '\n', '\r', '\t']) {
            return Some(BACKSLASH_ADVICE.to_owned());
        }
        let is_meant = |name: &str| name == wanted || last_part(name) == wanted;
        if let Some((_, advice)) = self.passed_over.iter().find(|(name, _)| is_meant(name)) {
            return Some(advice.clone());
        }
        let ids = self.assets.keys().chain(self.base.keys()).filter(|other| other.0 == *kind);
        let names = ids.flat_map(|other| [&*other.1, last_part(&other.1)]);
        let stem = wanted.rsplit_once('.').map_or(&**wanted, |(stem, _)| stem);
        if let Some(near) = nearest(stem, names.clone()).or_else(|| nearest(last_part(stem), names)) {
            return Some(format!("did you mean `{near}`?"));
        }
        let has_it = |other: &&Kind| self.by_last_part.contains_key(&(**other, last_part(stem).to_owned()));
        Kind::ALL.iter().find(has_it).map(|other| match (kind, other) {
            (Kind::Font, Kind::Sprite) => "there is a sprite of that name; a rule with `grid` and `font` in voxbake.json makes it a font".to_owned(),
            _ => format!("there is a {other} of that name"),
        })
    }

    /// Whether a reference may mean a definition in a file that could not be parsed.
    pub fn may_be_unparsed(&self, kind: Kind, written: &str) -> bool {
        let wanted = normalize(written);
        !matches!(kind, Kind::Model | Kind::Sprite | Kind::Font | Kind::Script)
            && self.unparsed.iter().any(|key| *key == wanted || last_part(key) == wanted)
    }

    /// The clips, attachment points and parts of a model or a sprite, if they are known.
    pub fn labels(&self, id: &Id) -> Option<Labels> {
        match (self.assets.get(id), id.0) {
            (Some(asset), _) => Some(asset.imported.as_ref()?.labels.clone()),
            (None, Kind::Model) => self.base.get(id)?.model(&id.1).ok().map(|model| Labels::of_model(&model)),
            (None, _) => self.base.get(id)?.sprite(&id.1).ok().map(|sprite| Labels::of_sprite(&sprite)),
        }
    }

    /// Leaves out whatever refers to something that has errors, so that what remains is whole.
    pub fn drop_dependents(&mut self) -> Vec<Id> {
        let mut dropped = Vec::new();
        loop {
            let is_broken = |id: &Id| self.assets.get(id).is_some_and(|asset| asset.body.is_none());
            let tainted = self
                .assets
                .iter()
                .filter(|(_, asset)| asset.body.is_some() && asset.uses.iter().any(is_broken));
            let tainted: Vec<Id> = tainted.map(|(id, _)| id.clone()).collect();
            if tainted.is_empty() {
                return dropped;
            }
            tainted.iter().for_each(|id| drop(self.assets.get_mut(id).map(|asset| asset.body.take())));
            dropped.extend(tainted);
        }
    }

    /// Once there are levels, a warning for each file or sound that no definition refers to.
    pub fn unused(&self) -> Vec<Diagnostic> {
        if !self.assets.keys().any(|id| id.0 == Kind::Level) {
            return Vec::new();
        }
        let used = self.assets.values().flat_map(|asset| &asset.uses).chain(self.base.keys());
        let mut settled: BTreeSet<&Diagnostic> =
            used.filter_map(|id| self.assets.get(id)).map(|asset| &asset.place).collect();
        let unused = self
            .assets
            .iter()
            .filter(|(_, asset)| !asset.keep && asset.body.is_some() && settled.insert(&asset.place));
        let warn = |((kind, name), asset): (&Id, &Asset)| {
            let help =
                "use it, remove it, or give its file `\"keep\": true` in a rule of voxbake.json".to_owned();
            Diagnostic { message: format!("the {kind} `{name}` is unused"), ..asset.place.clone() }
                .into_warning()
                .with_help(help)
        };
        unused.map(warn).collect()
    }

    pub fn infos(&self) -> Vec<AssetInfo> {
        let info = |((kind, name), asset): (&Id, &Asset)| {
            let (own, imported) = (asset.body.as_ref()?.size() as u64, asset.imported.as_ref());
            let triangles =
                imported.filter(|_| *kind == Kind::Model).map_or(0, |imported| imported.triangles);
            let (path, uses) = (asset.place.path.clone(), asset.uses.iter().cloned().collect());
            Some(AssetInfo {
                kind: *kind,
                name: name.clone(),
                path,
                size: imported.map_or(own, |imported| imported.size()),
                triangles,
                uses,
            })
        };
        self.assets.iter().filter_map(info).collect()
    }
}
