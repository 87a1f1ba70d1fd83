//! Generators: scripts that declare parameters. Ours are built in, and the artist's lie in the data folder.

use std::path::{Path, PathBuf};

use crate::files::{self, FileError};

const BUILT_IN: [(&str, &str); 4] = [
    ("terrain", include_str!("../../generators/terrain.luau")),
    ("rock", include_str!("../../generators/rock.luau")),
    ("tree", include_str!("../../generators/tree.luau")),
    ("stairs", include_str!("../../generators/stairs.luau")),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Generator {
    pub name: String,
    /// None for a built-in one.
    file: Option<PathBuf>,
}

impl Generator {
    pub fn folder(data_dir: &Path) -> PathBuf {
        data_dir.join("generators")
    }

    /// Ours, and then the artist's by name.
    pub fn all(data_dir: &Path) -> Vec<Self> {
        let entries = std::fs::read_dir(Self::folder(data_dir)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| files::extension(path) == "luau");
        paths.sort();
        let built_in = BUILT_IN.iter().map(|&(name, _)| Self { name: name.to_owned(), file: None });
        built_in.chain(paths.iter().map(|path| Self::of_file(path))).collect()
    }

    pub fn of_file(path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, file: Some(path.to_owned()) }
    }

    pub(super) fn built_in_source(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|&&(own, _)| own == name).map(|&(_, source)| source)
    }

    /// What its errors call it, and where its modules are.
    pub fn script_name(&self) -> String {
        self.file.as_ref().map_or(self.name.clone(), |file| file.to_string_lossy().into_owned())
    }

    /// A file is read each time, so that it can be edited while it is tried.
    pub fn source(&self) -> Result<String, FileError> {
        match &self.file {
            Some(file) => files::read_text(file),
            None => Ok(Self::built_in_source(&self.name).unwrap_or_default().to_owned()),
        }
    }
}
