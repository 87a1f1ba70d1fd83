//! Painted ships, for the hangar and to share.

use std::path::{Path, PathBuf};

use voxcade_defs::Digest;
use voxcade_pack::{Kind, Pack};
use voxcade_voxel::vox;

use super::baker::{ModBaker, Role};
use super::error::FlightError;
use crate::document::Document;

/// What the name of a painted ship's prefab starts with.
const SHIP_PREFIX: &str = "hangar/";

/// Ships of different artists may share a title, but not a name.
fn new_name(document: &Document, title: &str) -> String {
    let mut digest = Digest::default();
    for byte in vox::write(&document.to_scene()).into_iter().chain(title.bytes()) {
        digest.add(byte.into());
    }
    format!("{SHIP_PREFIX}{:016x}", digest.finish())
}

/// The name of the painted ship in a pack.
fn name_in(path: &Path) -> Option<String> {
    let pack = Pack::from_vec(voxcade_files::read(path).ok()?).ok()?;
    let mut entries = pack.entries().ok()?.into_iter();
    Some(entries.find(|entry| entry.kind == Kind::Prefab && entry.name.starts_with(SHIP_PREFIX))?.name)
}

/// A pack that adds the model to the game's ships, under the name of the file that it is for.
pub fn bake_ship(document: &Document, path: &Path, name: Option<String>) -> Result<Vec<u8>, FlightError> {
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = name.unwrap_or_else(|| new_name(document, &title));
    ModBaker::new()?.bake(document.clone(), None, Role::Ship, &name, Some(&title))
}

/// A ship that is replaced keeps its prefab's name, by which the game's settings know the chosen one.
pub fn keep_in_hangar(document: &Document, path: &Path) -> Result<(), FlightError> {
    Ok(voxcade_files::write(path, &bake_ship(document, path, name_in(path))?)?)
}

/// Where in a data folder's hangar the model of a file goes. One with no file gets a free place.
pub fn hangar_path(file: Option<&Path>, data_dir: &Path) -> PathBuf {
    let pack = |name: &str| data_dir.join("hangar").join(format!("{name}.vxpack"));
    if let Some(name) = file.and_then(Path::file_stem) {
        return pack(&name.to_string_lossy());
    }
    let mut numbered = (1..).map(|number| pack(&format!("Ship {number}")));
    numbered.find(|path| !path.exists()).unwrap_or_default()
}
