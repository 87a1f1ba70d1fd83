//! The painter's settings: recent files, changed keys, the browser's folder and reference pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::disk::{read_text, write};
use super::error::FileError;

const FORMAT: &str = "voxpaint settings";
const VERSION: u64 = 1;
const MAX_RECENT: usize = 10;

/// A picture to model from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reference {
    pub picture: String,
    /// The axis that it is seen along.
    pub axis: usize,
    /// In cells.
    pub width: f32,
    /// Cells to the right and up.
    pub offset: [f32; 2],
    pub opacity: u8,
}

/// What `voxpaint.json` holds.
#[derive(Default)]
pub struct Settings {
    /// Files that were opened or saved, the latest first.
    pub recent: Vec<PathBuf>,
    /// The shortcut of each action that does not have its usual one; empty for none.
    pub keys: BTreeMap<String, String>,
    /// The folder that the model browser showed last.
    pub browsed: Option<String>,
    /// By the path of their model.
    pub references: BTreeMap<String, Vec<Reference>>,
    /// Where they are written; nowhere if that would overwrite what we could not read.
    file: Option<PathBuf>,
}

impl Settings {
    /// Reads the settings in a data folder. If they cannot be used, it gives the defaults and says why.
    pub fn load(folder: &Path) -> (Self, Option<FileError>) {
        let file = folder.join("voxpaint.json");
        if !file.exists() {
            return (Self::empty(file), None);
        }
        let cause = match Self::read(&file) {
            Ok(settings) => return (settings, None),
            Err(newer @ FileError::NewerSettings { .. }) => return (Self::default(), Some(newer)),
            Err(damage) => Box::new(damage),
        };
        match set_aside(&file) {
            Some(aside) => (Self::empty(file), Some(FileError::SettingsSetAside { cause, aside })),
            None => (Self::default(), Some(FileError::SettingsLeftAlone { cause })),
        }
    }

    fn empty(file: PathBuf) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    fn read(file: &Path) -> Result<Self, FileError> {
        let damaged = |cause: serde_json::Error| FileError::content(file, cause);
        let value: Value = serde_json::from_str(&read_text(file)?).map_err(damaged)?;
        if value["version"].as_u64() > Some(VERSION) {
            return Err(FileError::NewerSettings { path: file.to_owned() });
        }
        let mut settings = Self::empty(file.to_owned());
        if let Some(recent) = value.get("recent") {
            settings.recent = serde_json::from_value(recent.clone()).map_err(damaged)?;
        }
        if let Some(keys) = value.get("keys") {
            settings.keys = serde_json::from_value(keys.clone()).map_err(damaged)?;
        }
        if let Some(references) = value.get("references") {
            settings.references = serde_json::from_value(references.clone()).map_err(damaged)?;
        }
        settings.browsed = value["browsed"].as_str().map(str::to_owned);
        Ok(settings)
    }

    /// Changes them and writes them. They are read again first, so that two painters at once lose nothing.
    pub fn update(&mut self, change: impl FnOnce(&mut Self)) -> Result<(), FileError> {
        let mut result = Ok(());
        if let Some(file) = &self.file
            && file.exists()
            && let Some(folder) = file.parent()
        {
            let (reloaded, problem) = Self::load(folder);
            *self = reloaded;
            result = problem.map_or(Ok(()), Err);
        }
        change(self);
        self.save()?;
        result
    }

    fn save(&self) -> Result<(), FileError> {
        let Some(file) = &self.file else { return Ok(()) };
        let recent: Vec<_> = self.recent.iter().map(|path| path.to_string_lossy()).collect();
        let mut value = json!({"format": FORMAT, "version": VERSION, "recent": recent, "keys": self.keys});
        if let Some(browsed) = &self.browsed {
            value["browsed"] = json!(browsed);
        }
        if !self.references.is_empty() {
            value["references"] = json!(self.references);
        }
        write(file, format!("{value:#}\n").as_bytes())
    }

    /// Puts a file at the top of the recent ones.
    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MAX_RECENT);
    }
}

/// Renames a damaged file, and returns its new path.
fn set_aside(file: &Path) -> Option<PathBuf> {
    let mut names = (1..).map(|number| file.with_extension(format!("damaged-{number}.json")));
    let aside = names.find(|name| !name.exists())?;
    std::fs::rename(file, &aside).ok()?;
    Some(aside)
}
