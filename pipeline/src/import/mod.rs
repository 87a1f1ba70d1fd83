//! Turns what a format's reader gives into the entries of a pack, as the file's rule says.

mod error;
mod font;
mod model;
mod rendered;
mod seams;
mod sheet;
mod sound;
mod sprite;
#[cfg(feature = "fonts")]
mod typeface;

pub use error::ImportError;
pub use model::pack_of_scene;
use voxcade_pack::{Blob, Kind};

use crate::formats::{Content, Format, GENERATED_MARK, GIF, Reader};
use crate::imported::{Imported, Item};
use crate::manifest::Rule;

/// The largest source file.
pub const MAX_FILE_SIZE: u64 = 1 << 30;
/// How far into a file its mark may start.
const MARK_REACH: usize = 64;
/// In a GIF, the palette comes first.
const GIF_MARK_REACH: usize = MARK_REACH + 3 * 256;

/// The kind of the asset that a file would give.
pub fn kind_of(format: &Format, rule: &Rule) -> Kind {
    if format.holds(Content::Model) || format.holds(Content::Mesh) {
        Kind::Model
    } else if format.holds(Content::Sound) {
        Kind::Sound
    } else if format.holds(Content::Script) {
        Kind::Script
    } else if format.holds(Content::Font) || rule.sheet_font().is_some() {
        Kind::Font
    } else {
        Kind::Sprite
    }
}

/// Whether voxbake wrote this file.
pub fn is_generated(format: &Format, bytes: &[u8]) -> bool {
    let mark = GENERATED_MARK.as_bytes();
    let may_be_marked = format.holds(Content::Picture) || format.holds(Content::Script);
    let reach = if format == &GIF { GIF_MARK_REACH } else { MARK_REACH };
    may_be_marked && bytes.windows(mark.len()).take(reach).any(|window| window == mark)
}

/// Imports one file, or the numbered pictures of a sequence. `read_side_file` gives those that a mesh names.
#[cfg_attr(not(feature = "meshes"), allow(unused_variables))]
pub fn import(
    format: &Format,
    files: &[Vec<u8>],
    rule: &Rule,
    read_side_file: &mut dyn FnMut(&str) -> std::io::Result<Vec<u8>>,
) -> Result<Imported, ImportError> {
    let [bytes] = files else { return sheet::import_sequence(format, files, rule) };
    Ok(match format.reader_for(bytes)? {
        Reader::Model(read) => model::import(read(bytes)?, rule)?,
        #[cfg(feature = "meshes")]
        Reader::Mesh(_) => {
            let settings = rule.voxelize.as_ref().map(Into::into).unwrap_or_default();
            let loaded = format.read_mesh(bytes, read_side_file)?.voxelize(settings)?;
            model::import(loaded, rule)?
        }
        Reader::Picture { .. } => sheet::import_picture(format, bytes, rule)?,
        Reader::Sprite(read) => sheet::import_drawing(read(bytes)?, rule)?,
        Reader::Sound(read) => sound::import(read(bytes)?, bytes, rule),
        #[cfg(feature = "fonts")]
        Reader::Font(read) => typeface::import(&read(bytes)?, rule)?,
        Reader::Script | Reader::Definitions | Reader::Sheet(_) => {
            let text = Blob::new(voxcade_files::decode_text(bytes).into());
            Imported { items: vec![Item::new(Kind::Script, "", text)], ..Imported::default() }
        }
    })
}
