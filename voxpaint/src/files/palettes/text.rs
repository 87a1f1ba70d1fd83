//! Palettes as text: GIMP's, JASC's, Paint.NET's, and plain lists of hex colours.

use std::path::Path;

use voxcade_defs::Color;

use crate::files::{FileError, extension};

#[derive(Clone, Copy, PartialEq)]
enum Dialect {
    Gimp,
    Jasc,
    PaintNet,
    Hex,
}

impl Dialect {
    fn of(path: &Path, text: &str) -> Self {
        let heading = text.trim_start().lines().next().unwrap_or_default().to_lowercase();
        if heading.starts_with("gimp palette") {
            Self::Gimp
        } else if heading.starts_with("jasc-pal") {
            Self::Jasc
        } else if extension(path) == "txt" {
            Self::PaintNet
        } else {
            Self::Hex
        }
    }

    /// JASC's are a name, a version and the number of colours.
    fn heading_lines(self) -> usize {
        match self {
            Self::Gimp => 1,
            Self::Jasc => 3,
            Self::PaintNet | Self::Hex => 0,
        }
    }

    fn colors(self, line: &str) -> Vec<[u8; 3]> {
        match self {
            Self::Gimp | Self::Jasc => Vec::from_iter(decimal_color(line)),
            Self::PaintNet => alpha_first_color(line).map_or_else(|| hex_colors(line), |color| vec![color]),
            Self::Hex => hex_colors(line),
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Gimp | Self::Jasc => "255 128 0",
            Self::PaintNet => "FFFF8000",
            Self::Hex => "ff8000",
        }
    }
}

fn alpha_first_color(line: &str) -> Option<[u8; 3]> {
    let digits = line.split([' ', '\t', ';']).next().filter(|digits| digits.len() == 8)?;
    let [_, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([r, g, b])
}

fn decimal_color(line: &str) -> Option<[u8; 3]> {
    let mut channels = line.split_whitespace().map(|word| word.parse().ok());
    Some([channels.next()??, channels.next()??, channels.next()??])
}

fn hex_color(word: &str) -> Option<[u8; 3]> {
    let digits = word.trim_start_matches("0x").trim_start_matches('#');
    // Three bare digits may be a decimal channel, and outside Paint.NET eight have their alpha at either end.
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

pub fn read(path: &Path, text: &str) -> Result<Vec<[u8; 3]>, FileError> {
    let dialect = Dialect::of(path, text);
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let mut colors = Vec::new();
    for (line, number) in lines.skip(dialect.heading_lines()) {
        if is_remark(line) || (dialect == Dialect::Gimp && is_gimp_heading(line)) {
            continue;
        }
        let found = dialect.colors(line);
        if found.is_empty() {
            return Err(FileError::NotAColor {
                path: path.to_owned(),
                line: number,
                example: dialect.example(),
            });
        }
        colors.extend(found);
    }
    Ok(colors)
}

pub fn to_gimp(colors: &[[u8; 4]]) -> String {
    let lines: String = colors.iter().map(|[r, g, b, _]| format!("{r:3} {g:3} {b:3}\n")).collect();
    format!("GIMP Palette\nName: voxpaint\nColumns: 16\n#\n{lines}")
}

pub fn to_hex(colors: &[[u8; 4]]) -> String {
    colors.iter().map(|[r, g, b, _]| format!("{r:02x}{g:02x}{b:02x}\n")).collect()
}

pub fn to_jasc(colors: &[[u8; 4]]) -> String {
    let lines: String = colors.iter().map(|[r, g, b, _]| format!("{r} {g} {b}\r\n")).collect();
    format!("JASC-PAL\r\n0100\r\n{}\r\n{lines}", colors.len())
}

pub fn to_paint_net(colors: &[[u8; 4]]) -> String {
    let lines: String = colors.iter().map(|[r, g, b, _]| format!("FF{r:02X}{g:02X}{b:02X}\r\n")).collect();
    format!("; A palette for Paint.NET\r\n{lines}")
}
