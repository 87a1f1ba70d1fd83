//! The built-in font at sizes that are too small for outlines: capitals drawn five cells high.

const SHEET: &str = include_str!("small_capitals.txt");
const SPACE_WIDTH: i32 = 2;
const LINE_GAP: i32 = 2;

/// For each height, the rows of a letter that make it, from the top.
fn rows_for(height: i32) -> Option<&'static [usize]> {
    match height {
        5 => Some(&[0, 1, 2, 3, 4]),
        6 => Some(&[0, 1, 2, 3, 3, 4]),
        7 => Some(&[0, 1, 1, 2, 3, 3, 4]),
        _ => None,
    }
}

fn glyph(character: char) -> Option<Vec<&'static str>> {
    let name = character.to_ascii_uppercase().to_string();
    let lines: Vec<&str> = SHEET.lines().filter(|line| !line.is_empty()).collect();
    lines.chunks(6).find_map(|block| {
        let column = block[0].split_whitespace().position(|own| own == name)?;
        block[1..].iter().map(|row| row.split_whitespace().nth(column)).collect()
    })
}

/// X runs along a line, and Y up from what the first line stands on. None at another height, or if a
/// character is missing.
pub fn letter(text: &str, height: i32) -> Option<Vec<[i32; 2]>> {
    let rows = rows_for(height)?;
    let mut pixels = Vec::new();
    for (line, number) in text.lines().zip(0..) {
        let top = height - 1 - number * (height + LINE_GAP);
        let mut pen = 0;
        for character in line.chars() {
            if character == ' ' {
                pen += SPACE_WIDTH;
                continue;
            }
            let glyph = glyph(character)?;
            for (&row, down) in rows.iter().zip(0..) {
                pixels.extend(glyph[row].match_indices('#').map(|(x, _)| [pen + x as i32, top - down]));
            }
            pen += glyph[0].len() as i32 + 1;
        }
    }
    Some(pixels)
}
