//! The licences that have to travel with a game: its own, the engine's, and those of what that is built from.

use std::path::Path;

use pipeline::{Diagnostic, Scan};
use voxcade_files::decode_text;

use super::folder::File;

const OURS: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../LICENSE-MIT"));
/// `scripts/licences` writes it, and a test keeps it current.
const DEPENDENCIES: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/game-licences.txt"));
/// The words that mark a licence's file, as in `LICENSE-art.md` or `fonts/OFL.txt`.
const MARKS: [&str; 8] =
    ["license", "licenses", "licence", "licences", "copying", "copyright", "notice", "ofl"];

/// A licence in the source folder.
pub struct Licence {
    name: String,
    text: String,
}

fn is_licence(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_text =
        name.rsplit_once('.').is_none_or(|(_, end)| ["txt", "md"].contains(&end) || MARKS.contains(&end));
    is_text && name.split(|letter: char| !letter.is_alphabetic()).any(|word| MARKS.contains(&word))
}

pub fn find(scan: &Scan, dir: &Path) -> Result<Vec<Licence>, Diagnostic> {
    let mut licences = Vec::new();
    for path in scan.unread_paths().filter(|path| is_licence(path)) {
        let name = pipeline::normalize(&path.strip_prefix(dir).unwrap_or(path).to_string_lossy());
        licences.push(Licence { name, text: decode_text(&voxcade_files::read(path)?).to_string() });
    }
    Ok(licences)
}

pub fn file(title: &str, own: &[Licence]) -> File {
    let mut text = String::new();
    for licence in own {
        text += &format!("======== {title}: {}\n\n{}\n\n", licence.name, licence.text.trim_end());
    }
    text += &format!("======== Voxcade, the engine of {title}, and the art of its templates\n\n{OURS}\n");
    text += "======== Rust's standard library\n\n";
    text += "Copyright The Rust Project Developers. It is under the MIT licence, whose terms are above.\n\n";
    File::new("licences.txt", text + DEPENDENCIES)
}
