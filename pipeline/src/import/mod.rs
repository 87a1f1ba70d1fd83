//! Importers: the bytes of one file and its settings in, pack entries out. One file a format.

mod aseprite;
mod audio;
mod font;
mod model;
mod rendered;
mod sheet;
mod sprite;

pub use model::pack_of_scene;
pub use sheet::decode_image;
use voxcade_pack::{Blob, Kind};

use crate::GENERATED_MARK;
use crate::formats::{Content, Format};
use crate::imported::{Imported, Item, Labels};
use crate::manifest::Rule;

/// The largest source file.
pub const MAX_FILE_SIZE: u64 = 1 << 30;

/// Why a file was not imported.
#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct ImportError {
    /// Which file of a sequence is at fault.
    pub file: usize,
    cause: String,
}

/// The kind of the asset that a file would give.
pub fn kind_of(format: &Format, rule: &Rule) -> Kind {
    if format.holds(Content::Model) {
        Kind::Model
    } else if format.holds(Content::Sound) {
        Kind::Sound
    } else if format.holds(Content::Script) {
        Kind::Script
    } else if rule.font.is_some() {
        Kind::Font
    } else {
        Kind::Sprite
    }
}

/// Whether voxbake wrote this file.
pub fn is_generated(format: &Format, bytes: &[u8]) -> bool {
    let mark = GENERATED_MARK.as_bytes();
    (format.holds(Content::Picture) || format.holds(Content::Script))
        && bytes.windows(mark.len()).take(64).any(|window| window == mark)
}

/// Imports one file, or the numbered files of a sequence. An error says which of them is at fault.
pub fn import(format: &Format, files: &[Vec<u8>], rule: &Rule) -> Result<Imported, ImportError> {
    import_files(format, files, rule).map_err(|(file, cause)| ImportError { file, cause })
}

fn import_files(format: &Format, files: &[Vec<u8>], rule: &Rule) -> Result<Imported, (usize, String)> {
    let is_pointer =
        |bytes: &Vec<u8>| !format.holds(Content::Script) && bytes.starts_with(b"version https://git-lfs");
    if let Some(index) = files.iter().position(is_pointer) {
        return Err((
            index,
            "this is a Git LFS pointer; run `git lfs install` and `git lfs pull` to get the real file"
                .to_owned(),
        ));
    }
    let bytes = &files[0];
    let imported = match format {
        _ if format.holds(Content::Model) => model::import(bytes, rule),
        _ if format.holds(Content::Picture) => sheet::import(sheet::decode_all(files)?, rule),
        _ if format.holds(Content::Sprite) => aseprite::import(bytes, rule),
        _ if format.holds(Content::Sound) => audio::import(bytes),
        _ => Ok(Imported::of(Kind::Script, Blob::new(voxcade_files::decode_text(bytes).into()))),
    };
    imported.map_err(|cause| (0, cause))
}

/// Runs a decoder that is known to panic on some damaged files, and turns that into an error.
fn guarded<T>(what: &str, decode: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    thread_local!(static GUARDED: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !GUARDED.get() {
                report(panic);
            }
        }));
    });
    GUARDED.set(true);
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(decode));
    GUARDED.set(false);
    result
        .unwrap_or_else(|_| Err("it is damaged".to_owned()))
        .map_err(|cause| format!("cannot read this {what}: {cause}"))
}
