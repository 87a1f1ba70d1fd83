//! Palette files: GIMP's `.gpl`, `.hex` with one colour a line, and pictures.

use std::collections::HashSet;
use std::path::Path;

use image::RgbaImage;
use voxcade_defs::Color;

use super::{about, extension, read, write};

/// The colours of a palette file, of which there are from 1 to 255.
pub fn load(path: &Path) -> Result<Vec<[u8; 3]>, String> {
    let bytes = read(path)?;
    let mut colors = match extension(path).as_str() {
        "png" | "jpg" | "jpeg" => from_picture(&bytes).map_err(|cause| about(path, cause))?,
        _ => from_text(&voxcade_files::decode_text(&bytes))
            .map_err(|(line, cause)| format!("{}:{line}:1: {cause}", path.display()))?,
    };
    // Palettes of 256 are common, and MagicaVoxel leaves their last colour out too.
    if !(1..=256).contains(&colors.len()) {
        return Err(about(
            path,
            format!("it has {} colours, and a palette needs from 1 to 256", colors.len()),
        ));
    }
    colors.truncate(255);
    Ok(colors)
}

fn from_picture(bytes: &[u8]) -> Result<Vec<[u8; 3]>, String> {
    let picture = pipeline::decode_image(bytes)?;
    let patch = patch_size(&picture);
    let corners = picture.enumerate_pixels().filter(|(x, y, _)| x % patch == 0 && y % patch == 0);
    let opaque = corners.filter(|(.., pixel)| pixel[3] > 0);
    let mut colors: Vec<_> = opaque.map(|(.., pixel)| [pixel[0], pixel[1], pixel[2]]).collect();
    // Where each pixel or patch is one entry, repeats keep the entries in their places.
    if colors.len() > 256 || has_only_patches(&colors) {
        let mut seen = HashSet::new();
        colors.retain(|&color| seen.insert(color));
    }
    Ok(colors)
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
    line.split_whitespace()
        .take(3)
        .map(|word| word.parse().ok())
        .collect::<Option<Vec<u8>>>()?
        .try_into()
        .ok()
}

/// The colours that a line starts with. What follows them is a name or a remark.
fn hex_colors(line: &str) -> Vec<[u8; 3]> {
    let color = |word: &str| {
        let digits = word.trim_start_matches("0x").trim_start_matches('#');
        // Three bare digits may be a decimal channel, and eight have their alpha at either end.
        let is_plain = digits.len() == 6 || digits.len() == 3 && word.starts_with('#');
        Color::parse(&format!("#{digits}")).filter(|_| is_plain).map(|Color([r, g, b, _])| [r, g, b])
    };
    let words = line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    words.filter(|_| !line.starts_with(';')).map_while(color).collect()
}

fn from_text(text: &str) -> Result<Vec<[u8; 3]>, (usize, String)> {
    let is_gimp = text.trim_start().to_lowercase().starts_with("gimp palette");
    let mut colors = Vec::new();
    for (line, number) in
        text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).skip(usize::from(is_gimp))
    {
        let found: Vec<_> = if is_gimp { gimp_color(line).into_iter().collect() } else { hex_colors(line) };
        let is_remark =
            line.starts_with(';') || line.starts_with("//") || line.starts_with("# ") || line == "#";
        let is_heading = is_gimp
            && (line.starts_with('#')
                || line.split_once(':').is_some_and(|(key, _)| key.chars().all(char::is_alphabetic)));
        if found.is_empty() && !is_remark && !is_heading {
            let example = if is_gimp { "255 128 0" } else { "ff8000" };
            return Err((number, format!("this line is not a colour such as `{example}`")));
        }
        colors.extend(found);
    }
    Ok(colors)
}

/// Writes the 255 colours of a palette, in the format that the file's extension names.
pub fn save(colors: &[[u8; 4]; 256], path: &Path) -> Result<(), String> {
    let lines = |line: fn(&[u8; 4]) -> String| colors[1..].iter().map(line).collect::<String>();
    let bytes = match extension(path).as_str() {
        "gpl" => format!(
            "GIMP Palette\nName: voxpaint\nColumns: 16\n#\n{}",
            lines(|[r, g, b, _]| format!("{r:3} {g:3} {b:3}\n"))
        )
        .into(),
        "hex" => lines(|[r, g, b, _]| format!("{r:02x}{g:02x}{b:02x}\n")).into(),
        "png" => pipeline::export::encode_png(
            [256, 1],
            &std::array::from_fn::<_, 256, _>(|index| colors[(index + 1) % 256])
                .map(|[r, g, b, _]| [r, g, b, 255]),
        ),
        _ => return Err(about(path, "the name must end in .gpl, .hex or .png")),
    };
    write(path, &bytes)
}
