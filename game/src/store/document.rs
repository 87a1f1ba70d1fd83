//! JSON files that the game reads and writes whole, and never overwrites unless it understood them.

use std::path::{Path, PathBuf};

use serde_json::Value;
use voxcade_defs::Record;

use super::files;
use crate::Failure;
use crate::notices::{notice, or_notice};

const VERSION: u64 = 1;

pub struct Document<T> {
    pub value: T,
    /// What it is of, such as `settings`.
    name: &'static str,
    /// Where it is written; nowhere if that would overwrite what could not be read.
    path: Option<PathBuf>,
}

impl<T: Record> Document<T> {
    /// Reads `NAME.json` in the data folder. A damaged one is set aside, with a notice.
    pub fn load(name: &'static str) -> Self {
        let path = files::data_dir().join(format!("{name}.json"));
        let read = if files::exists(&path) { Self::read(&path, name) } else { Ok(T::default()) };
        let (value, is_ours) = read.map_or_else(
            |(Failure(cause), is_damaged)| {
                let aside = is_damaged.then(|| set_aside(&path)).flatten();
                notice(&match &aside {
                    Some(name) => format!("{cause}. It was set aside as {name}."),
                    None => format!("{cause}. It is left alone and not used."),
                });
                (T::default(), aside.is_some())
            },
            |value| (value, true),
        );
        Self { value, name, path: is_ours.then_some(path) }
    }

    /// The value, or why there is none and whether that is damage.
    fn read(path: &Path, name: &str) -> Result<T, (Failure, bool)> {
        let text = voxcade_files::decode_text(&files::read(path).map_err(|failure| (failure, false))?);
        let damaged = |cause: String| (Failure::in_file(path, format!("the file is damaged: {cause}")), true);
        let mut value: Value = serde_json::from_str(&text).map_err(|error| damaged(error.to_string()))?;
        let mut take = |key: &str| value.as_object_mut().and_then(|fields| fields.remove(key));
        if let Some(version) =
            take("version").and_then(|version| version.as_u64()).filter(|&version| version > VERSION)
        {
            let cause = format!("it has format version {version}, which is newer than this release");
            return Err((Failure::in_file(path, cause), false));
        } else if take("format").is_some_and(|format| format != format!("voxcade {name}")) {
            return Err(damaged(format!("it does not hold {name}")));
        }
        T::from_value(&value).map_err(|error| damaged(error.to_string()))
    }

    /// Changes it and writes it. It is read again first, so that two games at once lose nothing.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) {
        if self.path.as_deref().is_some_and(files::exists) {
            *self = Self::load(self.name);
        }
        change(&mut self.value);
        let Some(path) = &self.path else { return };
        let mut value = self.value.to_value();
        (value["format"], value["version"]) = (format!("voxcade {}", self.name).into(), VERSION.into());
        // After a failure the file is stale, and reading it again would undo this change.
        self.path = or_notice(files::write(path, format!("{value:#}\n").as_bytes())).and(self.path.take());
    }
}

/// Moves a file to a free name beside it, and returns that name.
fn set_aside(path: &Path) -> Option<String> {
    let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.json")));
    let aside = names.find(|aside| !files::exists(aside))?;
    files::rename(path, &aside).ok()?;
    Some(aside.file_name()?.to_string_lossy().into_owned())
}
