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
use voxcade_pack::{Blob, Kind, Model, Sprite};

use crate::GENERATED_MARK;
use crate::body::Body;
use crate::manifest::Rule;
use crate::scan::Format;

/// The largest source file.
pub const MAX_FILE_SIZE: u64 = 1 << 30;

/// One entry that a file gives.
#[derive(Clone)]
pub struct Item {
    pub kind: Kind,
    /// For an asset, what follows the file's own name: nothing, or `/part`.
    pub name: String,
    pub body: Body,
}

impl Item {
    pub fn new(kind: Kind, name: impl Into<String>, blob: Blob) -> Self {
        Self { kind, name: name.into(), body: blob.into() }
    }
}

/// The names within an asset that definitions can refer to: clips, attachment points and parts.
pub type Labels = [Vec<String>; 3];

/// What one file gives. It says nothing of the file's name or place, so it can be cached by content.
///
/// Its sprites are not laid out yet: each frame's `page` counts this file's own `Page` items, which
/// hold one trimmed picture each.
#[derive(Clone, Default)]
pub struct Imported {
    pub items: Vec<Item>,
    pub warnings: Vec<String>,
    /// In a model's heaviest frame.
    pub triangles: u64,
    pub labels: Labels,
}

impl Imported {
    pub fn of(kind: Kind, blob: Blob) -> Self {
        Self { items: vec![Item::new(kind, "", blob)], ..Self::default() }
    }

    pub fn pages(&self) -> impl Iterator<Item = &Blob> {
        self.items.iter().filter(|item| item.kind == Kind::Page).map(|item| item.body.blob())
    }

    pub fn size(&self) -> u64 {
        self.items.iter().map(|item| item.body.size() as u64).sum()
    }
}

pub fn model_labels(model: &Model) -> Labels {
    let parts = |attachment: bool| {
        model.parts.iter().filter(move |part| part.attachment == attachment).map(|part| part.name.clone())
    };
    [
        model.clips.iter().map(|clip| clip.name.clone()).collect(),
        parts(true).collect(),
        parts(false).collect(),
    ]
}

pub fn sprite_labels(sprite: &Sprite) -> Labels {
    [sprite.clips.iter().map(|clip| clip.name.clone()).collect(), Vec::new(), Vec::new()]
}

/// The kind of the asset that a file would give.
pub fn kind_of(format: Format, rule: &Rule) -> Kind {
    match format {
        Format::Vox => Kind::Model,
        Format::Image | Format::Aseprite if rule.font.is_some() => Kind::Font,
        Format::Image | Format::Aseprite => Kind::Sprite,
        Format::Audio => Kind::Sound,
        Format::Script | Format::Json => Kind::Script,
    }
}

/// Whether voxbake wrote this file.
pub fn is_generated(format: Format, bytes: &[u8]) -> bool {
    let mark = GENERATED_MARK.as_bytes();
    matches!(format, Format::Image | Format::Script)
        && bytes.windows(mark.len()).take(64).any(|window| window == mark)
}

/// Imports one file, or the numbered files of a sequence. An error says which of them is at fault.
pub fn import(format: Format, files: &[Vec<u8>], rule: &Rule) -> Result<Imported, (usize, String)> {
    let is_pointer =
        |bytes: &Vec<u8>| format != Format::Script && bytes.starts_with(b"version https://git-lfs");
    if let Some(index) = files.iter().position(is_pointer) {
        return Err((
            index,
            "this is a Git LFS pointer; run `git lfs install` and `git lfs pull` to get the real file"
                .to_owned(),
        ));
    }
    let bytes = &files[0];
    let imported = match format {
        Format::Vox => model::import(bytes, rule),
        Format::Image => sheet::import(sheet::decode_all(files)?, rule),
        Format::Aseprite => aseprite::import(bytes, rule),
        Format::Audio => audio::import(bytes),
        Format::Script | Format::Json => {
            Ok(Imported::of(Kind::Script, Blob::new(voxcade_files::decode_text(bytes).into())))
        }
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
