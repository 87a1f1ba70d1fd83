//! Where an asset's files go.

use std::path::{Component, Path};

use foldhash::{HashMap, HashSet};
use voxcade_files::is_device_name;
use voxcade_pack::name_hash;

use crate::emit_folder::INDEX_FILE;
use crate::emitted::EmittedAsset;

/// The most bytes in a name that leaves room for a hash and an extension.
const MAX_NAME: usize = 200;

/// Whether a path with `/` stays within its folder, and clear of the hidden files there.
pub fn is_within_folder(path: &str) -> bool {
    let is_plain = |part: &str| {
        let mut components = Path::new(part).components();
        matches!((components.next(), components.next()), (Some(Component::Normal(_)), None))
    };
    path.split('/').all(|part| is_plain(part) && !part.starts_with('.'))
}

/// For a name that comes from a file, and so suits this system as it is.
pub fn of_file_name(name: &str) -> String {
    if is_within_folder(name) { name.to_owned() } else { of_any_name(name) }
}

/// For a name that may be any text. One that some system would refuse is made plain, and gets its hash.
pub fn of_any_name(name: &str) -> String {
    let plain = name.split('/').map(portable).collect::<Vec<_>>().join("/");
    if plain == name { plain } else { format!("{plain}-{:08x}", name_hash(name) as u32) }
}

fn portable(part: &str) -> String {
    let is_refused = |character: char| character.is_control() || r#"<>:"\|?*"#.contains(character);
    let mut part = part[..part.floor_char_boundary(MAX_NAME)].replace(is_refused, "_");
    if part.is_empty() || part.starts_with('.') || is_device_name(&part) {
        part.insert(0, '_');
    }
    if part.ends_with(['.', ' ']) {
        part.push('_');
    }
    part
}

/// Two assets that want one place.
#[derive(Debug, thiserror::Error)]
#[error("the {asset} was not emitted: `{path}` is needed for the {other}")]
pub struct Clash {
    asset: String,
    path: String,
    other: String,
}

/// The paths that assets have taken, in lower case, as Windows and macOS compare them.
pub struct Claims {
    /// Each with its owner.
    files: HashMap<String, String>,
    folders: HashMap<String, String>,
}

impl Default for Claims {
    fn default() -> Self {
        Self {
            files: HashMap::from_iter([(INDEX_FILE.to_owned(), "index".to_owned())]),
            folders: HashMap::default(),
        }
    }
}

/// The folders that lead to a path.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

impl Claims {
    fn owner_of(&self, path: &str) -> Option<&String> {
        let path = path.to_lowercase();
        let of_folder = folders_of(&path).find_map(|folder| self.files.get(folder));
        of_folder.or(self.files.get(&path)).or(self.folders.get(&path))
    }

    pub fn leaves_room_for(&self, asset: &EmittedAsset) -> bool {
        asset.files.iter().all(|file| self.owner_of(&file.path).is_none())
    }

    /// Takes all of an asset's paths, or none.
    pub fn claim(&mut self, asset: &EmittedAsset) -> Result<(), Clash> {
        let owner = format!("{} `{}`", asset.kind, asset.name);
        for file in &asset.files {
            if let Some(other) = self.owner_of(&file.path) {
                return Err(Clash { asset: owner, path: file.path.clone(), other: other.clone() });
            }
        }
        for path in asset.files.iter().map(|file| file.path.to_lowercase()) {
            for folder in folders_of(&path) {
                self.folders.entry(folder.to_owned()).or_insert_with(|| owner.clone());
            }
            self.files.insert(path, owner.clone());
        }
        Ok(())
    }
}

/// The paths of some assets' files, each once.
pub fn all_of(assets: &[EmittedAsset]) -> HashSet<&str> {
    assets.iter().flat_map(|asset| &asset.files).map(|file| &*file.path).collect()
}
