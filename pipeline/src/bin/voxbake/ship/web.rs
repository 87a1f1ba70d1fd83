//! A game's own site: the web runtime, with the game's pack, title and icon.

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use pipeline::Diagnostic;
use serde_json::json;
use voxcade_files::SHIPPED_ICON;

use super::folder::File;
use crate::report::escape;

/// From the folder above voxbake's. `scripts/release` and `scripts/web` put it there.
const PLACE: &str = "share/voxcade/web";
const VARIABLE: &str = "VOXCADE_WEB_RUNTIME";
const PAGE: &str = "index.html";
const PROGRAM: &str = "program.bin";
const PACK: &str = "pack.bin";
/// What the runtime's page has in place of a game's own.
const PLAIN_TITLE: &str = "<title>Voxcade</title>";
const PLAIN_ICON: &str = r#"<link rel="icon" href="data:,">"#;

/// All of a site that is the same for every game.
pub struct Runtime {
    folder: PathBuf,
    files: Vec<File>,
}

fn location() -> PathBuf {
    if let Some(chosen) = std::env::var_os(VARIABLE).filter(|chosen| !chosen.is_empty()) {
        return chosen.into();
    }
    let program = std::env::current_exe().unwrap_or_default();
    let program = if program.is_symlink() { program.canonicalize().unwrap_or(program) } else { program };
    program.ancestors().nth(2).unwrap_or(Path::new("")).join(PLACE)
}

impl Runtime {
    pub fn find() -> Result<Self, Diagnostic> {
        let folder = location();
        if ![PAGE, PROGRAM].iter().all(|name| folder.join(name).is_file()) {
            let help = format!(
                "the release archive has it in {PLACE}, and in a checkout `scripts/web --runtime FOLDER` builds it; \
                put it here, or name its folder in {VARIABLE}"
            );
            return Err(Diagnostic::error(&folder, "the web runtime is missing").with_help(help));
        }
        let entries = folder
            .read_dir()
            .map_err(|cause| Diagnostic::error(&folder, format!("cannot read it: {cause}")))?;
        let mut files = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if !name.starts_with('.') && entry.path().is_file() {
                files.push(File { name, bytes: voxcade_files::read(&entry.path())? });
            }
        }
        files.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { folder, files })
    }

    pub fn into_files(mut self, title: &str, pack: &[u8]) -> Result<Vec<File>, Diagnostic> {
        let pack = gzip(pack).map_err(|cause| Diagnostic::error(PACK.as_ref(), cause))?;
        let mut download = pack.len();
        for file in &mut self.files {
            if file.name == PROGRAM {
                download += file.bytes.len();
            } else if file.name == PAGE {
                let wrong_page = || Diagnostic::error(&self.folder, "this is not this version's web runtime");
                file.bytes =
                    own_page(&String::from_utf8_lossy(&file.bytes), title).ok_or_else(wrong_page)?.into();
            }
        }
        let list = json!({"program": PROGRAM, "pack": PACK, "bytes": download});
        self.files.extend([File::new(PACK, pack), File::new("files.json", format!("{list}\n"))]);
        Ok(self.files)
    }
}

fn own_page(page: &str, title: &str) -> Option<String> {
    let icons = format!(
        "<link rel=\"icon\" href=\"{SHIPPED_ICON}\">\n<link rel=\"apple-touch-icon\" href=\"{SHIPPED_ICON}\">"
    );
    let title = format!("<title>{}</title>", escape(title));
    let is_plain = page.contains(PLAIN_TITLE) && page.contains(PLAIN_ICON);
    is_plain.then(|| page.replace(PLAIN_ICON, &icons).replace(PLAIN_TITLE, &title))
}

fn gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}
