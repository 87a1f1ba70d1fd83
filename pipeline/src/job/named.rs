//! The files that a mesh names. Only importing it tells which they are, so their names are kept for the next
//! build, which looks for a result under the digest of what they hold by then.

use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cache::Cached;
use crate::digest::Digest;
use crate::side_files::{SideFiles, read_first};
use crate::stamp::{FileDigests, FileStamp};

/// What an import asked for, in order.
#[derive(Serialize, Deserialize)]
pub struct Names(pub Vec<String>);

impl Cached for Names {
    const TYPE: &str = "named files";
}

/// A place at which a file was looked for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub path: PathBuf,
    is_file: bool,
    stamp: Option<FileStamp>,
}

impl Sighting {
    fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), is_file: path.is_file(), stamp: FileStamp::settled(path) }
    }

    /// Whether a look would surely find the same again.
    pub fn still_holds(&self) -> bool {
        (self.stamp.is_some() || !self.is_file) && Self::at(&self.path) == *self
    }
}

/// What one job has seen of the files that it names.
#[derive(Default)]
pub struct NamedFiles {
    /// Each name with the digest of its bytes, or of why it has none.
    contents: Vec<(String, Digest)>,
    pub sightings: Vec<Sighting>,
    /// Of those that were read.
    pub digests: FileDigests,
}

impl NamedFiles {
    /// Reads only those whose stamps are not `known`.
    pub fn hash(names: &Names, side_files: SideFiles, known: &FileDigests) -> Self {
        let mut named = Self::default();
        for name in &names.0 {
            let places = side_files.places(name);
            let stamp = named.look_at(&places);
            let digest = match stamp.and_then(|stamp| known.get(&stamp)) {
                Some(&digest) => Ok(digest),
                None => read_first(&places).map(|bytes| Digest::of_bytes(&bytes)),
            };
            named.note(name, stamp, digest.as_ref());
        }
        named
    }

    pub fn read(&mut self, name: &str, side_files: SideFiles) -> io::Result<Vec<u8>> {
        let places = side_files.places(name);
        let stamp = self.look_at(&places);
        let bytes = read_first(&places);
        match &bytes {
            Ok(bytes) => self.note(name, stamp, Ok(&Digest::of_bytes(bytes))),
            Err(error) => self.note(name, stamp, Err(error)),
        }
        bytes
    }

    /// Returns the stamp of the first file among them.
    fn look_at(&mut self, places: &[PathBuf]) -> Option<FileStamp> {
        for sighting in places.iter().map(|path| Sighting::at(path)) {
            self.sightings.push(sighting.clone());
            if sighting.is_file {
                return sighting.stamp;
            }
        }
        None
    }

    fn note(&mut self, name: &str, stamp: Option<FileStamp>, digest: Result<&Digest, &io::Error>) {
        if let (Some(stamp), Ok(&digest)) = (stamp, digest) {
            self.digests.insert(stamp, digest);
        }
        let digest = digest.map_or_else(|error| Digest::of(&error.to_string()), |&digest| digest);
        self.contents.push((name.to_owned(), digest));
    }

    /// None if there are none.
    pub fn names(&self) -> Option<Names> {
        let names: Vec<_> = self.contents.iter().map(|(name, _)| name.clone()).collect();
        (!names.is_empty()).then_some(Names(names))
    }

    /// Of these together with the job's own files and settings.
    pub fn digest_with(&self, own: Digest) -> Digest {
        if self.contents.is_empty() { own } else { Digest::of(&(own, &self.contents)) }
    }
}
