//! Finding the files that a mesh names: its materials, textures and buffers.

use std::io;
use std::path::{Path, PathBuf};

/// The largest file that a mesh may name.
const MAX_SIZE: u64 = 1 << 30;

/// The files around one mesh.
#[derive(Clone, Copy)]
pub struct SideFiles<'a> {
    folder: &'a Path,
}

impl<'a> SideFiles<'a> {
    /// Those that the file at `mesh` names.
    pub fn of(mesh: &'a Path) -> Self {
        Self { folder: mesh.parent().unwrap_or(Path::new("")) }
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
        places.into_iter().map(in_any_case).collect()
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

/// What was made on Windows may say `Wood.PNG` for `wood.png`.
fn in_any_case(path: PathBuf) -> PathBuf {
    let Some(wanted) = path.file_name().filter(|_| !path.exists()) else { return path };
    let Ok(entries) = Path::new(".").join(path.with_file_name("")).read_dir() else { return path };
    let names = entries.flatten().map(|entry| entry.file_name());
    match names.filter(|name| name.eq_ignore_ascii_case(wanted)).min() {
        Some(name) => path.with_file_name(name),
        None => path,
    }
}
