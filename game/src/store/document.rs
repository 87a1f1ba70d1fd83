//! JSON files that the game reads and writes whole, and never overwrites unless it understood them.

use std::path::{Path, PathBuf};

use serde_json::Value;
use voxcade_defs::Record;

use crate::notices::{notice, notice_about, or_notice};
use crate::platform::files;

const VERSION: u64 = 1;

pub struct Document<T> {
    pub value: T,
    /// What it is of, such as `settings`.
    name: &'static str,
    /// Where it is written; nowhere if that would overwrite what could not be read.
    path: Option<PathBuf>,
    /// Whether the last write failed, so that reading the file again would undo a change.
    is_unwritten: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum DocumentError {
    #[error("the file is damaged: {0}")]
    Damaged(String),
    #[error("it has format version {0}, which is newer than this release")]
    TooNew(u64),
}

impl<T: Record> Document<T> {
    /// Reads `NAME.json` in the data folder. A damaged one is set aside, with a notice.
    pub fn load(name: &'static str) -> Self {
        let path = files::data_dir().join(format!("{name}.json"));
        let empty = |path: Option<PathBuf>| Self { value: T::default(), name, path, is_unwritten: false };
        if !files::exists(&path) {
            return empty(Some(path));
        }
        let bytes = match files::read(&path) {
            Ok(bytes) => bytes,
            Err(failure) => {
                notice(&format!("{failure}. It is left alone and not used."));
                return empty(None);
            }
        };
        let error = match Self::parse(name, &bytes) {
            Ok(value) => return Self { value, name, path: Some(path), is_unwritten: false },
            Err(error) => error,
        };
        if matches!(error, DocumentError::Damaged(_))
            && let Some(aside) = set_aside(&path)
        {
            notice_about(&path, &format!("{error}. It was set aside as {aside}."));
            return empty(Some(path));
        }
        notice_about(&path, &format!("{error}. It is left alone and not used."));
        empty(None)
    }

    pub fn parse(name: &str, bytes: &[u8]) -> Result<T, DocumentError> {
        let text = voxcade_files::decode_text(bytes);
        let mut value: Value =
            serde_json::from_str(&text).map_err(|error| DocumentError::Damaged(error.to_string()))?;
        let mut take = |key: &str| value.as_object_mut()?.remove(key);
        let version = take("version").and_then(|version| version.as_u64()).unwrap_or(VERSION);
        if version > VERSION {
            return Err(DocumentError::TooNew(version));
        }
        if take("format").is_some_and(|format| format != format!("voxcade {name}")) {
            return Err(DocumentError::Damaged(format!("it does not hold {name}")));
        }
        T::from_value(&value).map_err(|error| DocumentError::Damaged(error.to_string()))
    }

    /// Takes up what another window has written.
    pub fn refresh(&mut self) {
        if !self.is_unwritten && self.path.as_deref().is_some_and(files::exists) {
            *self = Self::load(self.name);
        }
    }

    /// Changes it and writes it. It is read again first, so that two games at once lose nothing.
    pub fn update<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        self.refresh();
        let result = change(&mut self.value);
        if let Some(path) = &self.path {
            let mut value = self.value.to_value();
            value["format"] = format!("voxcade {}", self.name).into();
            value["version"] = VERSION.into();
            let written = files::write(path, format!("{value:#}\n").as_bytes());
            self.is_unwritten = or_notice(written).is_none();
        }
        result
    }
}

/// Moves a file to a free name beside it, and returns that name.
fn set_aside(path: &Path) -> Option<String> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let aside = names.find(|aside| !files::exists(aside))?;
    files::rename(path, &aside).ok()?;
    Some(aside.file_name()?.to_string_lossy().into_owned())
}
