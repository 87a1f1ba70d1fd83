//! Finding the files that a mesh names: its materials, textures and buffers.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

/// The largest file that a mesh may name.
const MAX_SIZE: u64 = 1 << 30;

/// The files around one mesh.
#[derive(Clone, Copy)]
pub struct SideFiles<'a> {
    folder: &'a Path,
    listings: Option<&'a Listings>,
}

/// The names in a folder, by their spelling in small letters. Of several, the first in order counts.
type Listing = HashMap<OsString, OsString>;

/// The folders that one build has looked through, so that each is read once however many files are missing.
#[derive(Default)]
pub(crate) struct Listings(Mutex<HashMap<PathBuf, Listing>>);

impl Listings {
    /// What was made on Windows may say `Wood.PNG` for `wood.png`.
    fn in_any_case(&self, path: PathBuf) -> PathBuf {
        let Some(wanted) = path.file_name().filter(|_| !path.exists()) else { return path };
        let mut listings = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(path.with_file_name("")).or_insert_with_key(|folder| list(folder));
        match listing.get(&wanted.to_ascii_lowercase()) {
            Some(name) => path.with_file_name(name),
            None => path,
        }
    }
}

fn list(folder: &Path) -> Listing {
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    names.into_iter().rev().map(|name| (name.to_ascii_lowercase(), name)).collect()
}

impl<'a> SideFiles<'a> {
    /// Those that the file at `mesh` names.
    pub fn of(mesh: &'a Path) -> Self {
        Self { folder: mesh.parent().unwrap_or(Path::new("")), listings: None }
    }

    pub(crate) fn with_listings(self, listings: &'a Listings) -> Self {
        Self { listings: Some(listings), ..self }
    }

    /// Where a name is looked for, in order: as it is written, then beside the mesh, since programs write
    /// paths that hold only on the artist's machine.
    pub(crate) fn places(self, name: &str) -> Vec<PathBuf> {
        let name = name.replace('\\', "/");
        let file_name = name.rsplit('/').next().unwrap_or_default();
        let mut places = Vec::new();
        // On Windows that would be another computer's file.
        if !name.starts_with("//") {
            places.push(self.folder.join(&name));
        }
        places.push(self.folder.join(file_name));
        places.dedup();
        let own_listings = Listings::default();
        let listings = self.listings.unwrap_or(&own_listings);
        places.into_iter().map(|path| listings.in_any_case(path)).collect()
    }

    /// The bytes of the first file that a name may stand for.
    pub fn read(self, name: &str) -> io::Result<Vec<u8>> {
        read_first(&self.places(name))
    }
}

pub(crate) fn read_first(places: &[PathBuf]) -> io::Result<Vec<u8>> {
    let Some(path) = places.iter().find(|path| path.is_file()) else {
        return Err(io::Error::new(io::ErrorKind::NotFound, "there is no such file"));
    };
    if path.metadata()?.len() > MAX_SIZE {
        return Err(io::Error::other("it is larger than the limit of 1 GiB"));
    }
    voxcade_files::read(path).map_err(|error| error.cause)
}
