//! The painter's settings: recent files and changed keys.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{about, read_text, write};

const FORMAT: &str = "voxpaint settings";
const VERSION: u64 = 1;
const MAX_RECENT: usize = 10;

/// What `voxpaint.json` holds.
#[derive(Default)]
pub struct Settings {
    /// Files that were opened or saved, the latest first.
    pub recent: Vec<PathBuf>,
    /// The shortcut of each action that does not have its usual one; empty for none.
    pub keys: BTreeMap<String, String>,
    /// Where they are written; nowhere if that would overwrite what we could not read.
    file: Option<PathBuf>,
}

impl Settings {
    /// Reads the settings in a data folder, with a notice if they could not be used.
    pub fn load(folder: &Path) -> (Self, Option<String>) {
        let file = folder.join("voxpaint.json");
        if !file.exists() {
            return (Self { file: Some(file), ..Self::default() }, None);
        }
        let parse = |text: String| serde_json::from_str::<Value>(&text).map_err(|error| about(&file, error));
        let understood = read_text(&file).and_then(parse).and_then(|value| {
            if value["version"].as_u64() > Some(VERSION) {
                return Ok(None);
            }
            let lists = serde_json::from_value(json!([
                value.get("recent").unwrap_or(&json!([])),
                value.get("keys").unwrap_or(&json!({}))
            ]));
            lists.map(Some).map_err(|error| about(&file, error))
        });
        match understood {
            Ok(Some((recent, keys))) => (Self { recent, keys, file: Some(file) }, None),
            Ok(None) => (
                Self::default(),
                Some(about(
                    &file,
                    "a newer release wrote these settings, so they are left alone and not used",
                )),
            ),
            Err(problem) => {
                let aside = (1..)
                    .map(|number| file.with_extension(format!("damaged-{number}.json")))
                    .find(|aside| !aside.exists())
                    .unwrap_or_default();
                let is_moved = std::fs::rename(&file, &aside).is_ok();
                let fate = if is_moved {
                    format!("It was set aside as {}", aside.display())
                } else {
                    "It was left alone".to_owned()
                };
                (
                    Self { file: is_moved.then_some(file), ..Self::default() },
                    Some(format!("{problem}. {fate}.")),
                )
            }
        }
    }

    /// Changes them and writes them. They are read again first, so that two painters at once lose nothing.
    pub fn update(&mut self, change: impl FnOnce(&mut Self)) -> Result<(), String> {
        let mut notice = None;
        if let Some(folder) = self.file.as_deref().filter(|file| file.exists()).and_then(Path::parent) {
            (*self, notice) = Self::load(folder);
        }
        change(self);
        self.save()?;
        notice.map_or(Ok(()), Err)
    }

    fn save(&self) -> Result<(), String> {
        let recent: Vec<_> = self.recent.iter().map(|path| path.to_string_lossy()).collect();
        let value = json!({"format": FORMAT, "version": VERSION, "recent": recent, "keys": self.keys});
        self.file.as_ref().map_or(Ok(()), |file| write(file, format!("{value:#}\n").as_bytes()))
    }

    /// Puts a file at the top of the recent ones.
    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.to_owned());
        self.recent.truncate(MAX_RECENT);
    }
}
