//! Palette files, a module for each kind.

mod adobe;
mod picture;
mod riff;
mod text;

use std::path::Path;

use pipeline::formats::{is_aseprite, read_aseprite_palette};

use super::disk::{extension, read, write};
use super::error::FileError;
use super::pictures;

pub const READ: &[&str] = &["gpl", "hex", "png", "pal", "txt", "ase", "aseprite"];
pub const WRITTEN: &[&str] = &["gpl", "hex", "png", "pal", "txt", "ase"];

/// The colours of a palette file, of which there are from 1 to 255.
pub fn load(path: &Path) -> Result<Vec<[u8; 3]>, FileError> {
    let mut colors = match extension(path).as_str() {
        "png" | "jpg" | "jpeg" => picture::read(&pictures::load(path)?),
        _ => parse(path, &read(path)?)?,
    };
    // Palettes of 256 are common, and MagicaVoxel leaves their last colour out too.
    if !(1..=256).contains(&colors.len()) {
        return Err(FileError::ColorCount { path: path.to_owned(), count: colors.len() });
    }
    colors.truncate(255);
    Ok(colors)
}

pub fn is_adobes(bytes: &[u8]) -> bool {
    bytes.starts_with(adobe::MAGIC)
}

/// Two formats are called `.ase`, and two `.pal`.
fn parse(path: &Path, bytes: &[u8]) -> Result<Vec<[u8; 3]>, FileError> {
    let damaged = || FileError::content(path, "the palette is cut short or damaged");
    if is_adobes(bytes) {
        adobe::read(bytes).ok_or_else(damaged)
    } else if bytes.starts_with(riff::MAGIC) {
        riff::read(bytes).ok_or_else(damaged)
    } else if is_aseprite(bytes) {
        let entries = read_aseprite_palette(bytes).map_err(|cause| FileError::content(path, cause))?;
        Ok(entries.into_iter().filter(|&[.., alpha]| alpha > 0).map(|[r, g, b, _]| [r, g, b]).collect())
    } else {
        text::read(path, &voxcade_files::decode_text(bytes))
    }
}

/// Writes the 255 colours of a palette, in the format that the file's extension names.
pub fn save(colors: &[[u8; 4]; 256], path: &Path) -> Result<(), FileError> {
    let bytes = match extension(path).as_str() {
        "gpl" => text::to_gimp(&colors[1..]).into_bytes(),
        "hex" => text::to_hex(&colors[1..]).into_bytes(),
        "pal" => text::to_jasc(&colors[1..]).into_bytes(),
        "txt" => text::to_paint_net(&colors[1..]).into_bytes(),
        "ase" => adobe::write(&colors[1..]),
        "png" => picture::write(colors),
        _ => {
            let extensions = ".gpl, .hex, .png, .pal, .txt or .ase";
            return Err(FileError::UnknownFormat { path: path.to_owned(), extensions });
        }
    };
    write(path, &bytes)
}
