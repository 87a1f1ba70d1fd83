//! Palette files: GIMP's `.gpl`, `.hex` with one colour a line, and pictures.

use std::collections::HashSet;
use std::path::Path;

use image::RgbaImage;
use voxcade_defs::Color;

use super::disk::{extension, read_text, write};
use super::error::FileError;
use super::pictures;

/// The colours of a palette file, of which there are from 1 to 255.
pub fn load(path: &Path) -> Result<Vec<[u8; 3]>, FileError> {
    let mut colors = match extension(path).as_str() {
        "png" | "jpg" | "jpeg" => from_picture(&pictures::load(path)?),
        _ => from_text(path, &read_text(path)?)?,
    };
    // Palettes of 256 are common, and MagicaVoxel leaves their last colour out too.
    if !(1..=256).contains(&colors.len()) {
        return Err(FileError::ColorCount { path: path.to_owned(), count: colors.len() });
    }
    colors.truncate(255);
    Ok(colors)
}

fn from_picture(picture: &RgbaImage) -> Vec<[u8; 3]> {
    let patch = patch_size(picture);
    let corners = picture.enumerate_pixels().filter(|(x, y, _)| x % patch == 0 && y % patch == 0);
    let opaque = corners.filter(|(.., pixel)| pixel[3] > 0);
    let mut colors: Vec<_> = opaque.map(|(.., pixel)| [pixel[0], pixel[1], pixel[2]]).collect();
    // Where each pixel or patch is one entry, repeats keep the entries in their places.
    if colors.len() > 256 || has_only_patches(&colors) {
        let mut seen = HashSet::new();
        colors.retain(|&color| seen.insert(color));
    }
    colors
}

/// The side of the largest squares of one colour each that the picture is made of.
fn patch_size(picture: &RgbaImage) -> u32 {
    let (width, height) = picture.dimensions();
    let is_made_of = |side: u32| {
        width % side == 0
            && height % side == 0
            && picture
                .enumerate_pixels()
                .all(|(x, y, pixel)| pixel == picture.get_pixel(x - x % side, y - y % side))
    };
    (2..=width.min(height)).rev().find(|&side| is_made_of(side)).unwrap_or(1)
}

/// Whether no colour comes just once, as it would among the entries of a palette.
fn has_only_patches(colors: &[[u8; 3]]) -> bool {
    colors.iter().all(|color| colors.iter().filter(|other| *other == color).count() > 1)
}

fn gimp_color(line: &str) -> Option<[u8; 3]> {
    let mut channels = line.split_whitespace().map(|word| word.parse().ok());
    Some([channels.next()??, channels.next()??, channels.next()??])
}

fn hex_color(word: &str) -> Option<[u8; 3]> {
    let digits = word.trim_start_matches("0x").trim_start_matches('#');
    // Three bare digits may be a decimal channel, and eight have their alpha at either end.
    let is_plain = digits.len() == 6 || (digits.len() == 3 && word.starts_with('#'));
    if !is_plain {
        return None;
    }
    let Color([r, g, b, _]) = Color::parse(&format!("#{digits}"))?;
    Some([r, g, b])
}

/// The colours that a line starts with. What follows them is a name or a remark.
fn hex_colors(line: &str) -> Vec<[u8; 3]> {
    let words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    words.map_while(hex_color).collect()
}

fn is_remark(line: &str) -> bool {
    line.starts_with(';') || line.starts_with("//") || line.starts_with("# ") || line == "#"
}

fn is_gimp_heading(line: &str) -> bool {
    line.starts_with('#') || line.split_once(':').is_some_and(|(key, _)| key.chars().all(char::is_alphabetic))
}

fn from_text(path: &Path, text: &str) -> Result<Vec<[u8; 3]>, FileError> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
    let is_gimp = lines.next_if(|(line, _)| line.to_lowercase().starts_with("gimp palette")).is_some();
    let mut colors = Vec::new();
    for (line, number) in lines {
        if is_remark(line) || (is_gimp && is_gimp_heading(line)) {
            continue;
        }
        let found = if is_gimp { Vec::from_iter(gimp_color(line)) } else { hex_colors(line) };
        if found.is_empty() {
            let example = if is_gimp { "255 128 0" } else { "ff8000" };
            return Err(FileError::NotAColor { path: path.to_owned(), line: number, example });
        }
        colors.extend(found);
    }
    Ok(colors)
}

fn to_gimp(colors: &[[u8; 4]]) -> String {
    let lines: String = colors.iter().map(|[r, g, b, _]| format!("{r:3} {g:3} {b:3}\n")).collect();
    format!("GIMP Palette\nName: voxpaint\nColumns: 16\n#\n{lines}")
}

fn to_hex(colors: &[[u8; 4]]) -> String {
    colors.iter().map(|[r, g, b, _]| format!("{r:02x}{g:02x}{b:02x}\n")).collect()
}

/// As MagicaVoxel has it: a row of 256 pixels, with the unused entry 0 last.
fn to_png(colors: &[[u8; 4]; 256]) -> Vec<u8> {
    let mut pixels = colors.map(|[r, g, b, _]| [r, g, b, 255]);
    pixels.rotate_left(1);
    pipeline::export::encode_png([256, 1], &pixels)
}

/// Writes the 255 colours of a palette, in the format that the file's extension names.
pub fn save(colors: &[[u8; 4]; 256], path: &Path) -> Result<(), FileError> {
    let bytes = match extension(path).as_str() {
        "gpl" => to_gimp(&colors[1..]).into_bytes(),
        "hex" => to_hex(&colors[1..]).into_bytes(),
        "png" => to_png(colors),
        _ => {
            return Err(FileError::UnknownFormat { path: path.to_owned(), extensions: ".gpl, .hex or .png" });
        }
    };
    write(path, &bytes)
}
