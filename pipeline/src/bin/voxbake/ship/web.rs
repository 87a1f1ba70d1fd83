//! A game's own site: the web runtime, with the game's pack, title and icon.

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use pipeline::Diagnostic;
use serde_json::json;

use super::folder::File;
use super::web_app;
use super::web_version::Version;
use crate::report::escape;

/// From the folder above voxbake's. `scripts/release` and `scripts/web` put it there.
const PLACE: &str = "share/voxcade/web";
const VARIABLE: &str = "VOXCADE_WEB_RUNTIME";
const PAGE: &str = "index.html";
const WORKER: &str = "worker.js";
const PROGRAM: &str = "program.bin";
const PACK: &str = "pack.bin";
/// What the runtime's page has in place of a game's own.
const PLAIN_TITLE: &str = "<title>Voxcade</title>";
const PLAIN_ICON: &str = r#"<link rel="icon" href="data:,">"#;
const PLAIN_MAP: &str = r#"<script type="importmap">{}</script>"#;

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

    /// Adds the rest of the site to `files`. The page and the worker come last, since they name all others.
    pub fn complete(mut self, files: &mut Vec<File>, title: &str, pack: &[u8]) -> Result<(), Diagnostic> {
        let page = self.take_text(PAGE)?;
        let worker = self.take_text(WORKER)?;
        if ![PLAIN_TITLE, PLAIN_ICON, PLAIN_MAP].iter().all(|plain| page.contains(plain)) {
            return Err(self.of_another_version());
        }
        let pack = gzip(pack).map_err(|cause| Diagnostic::error(PACK.as_ref(), cause))?;
        let program = self.files.iter().find(|file| file.name == PROGRAM);
        let download = pack.len() + program.map_or(0, |file| file.bytes.len());
        let list = json!({"program": PROGRAM, "pack": PACK, "bytes": download});
        files.append(&mut self.files);
        files.extend([File::new(PACK, pack), File::new("files.json", format!("{list}\n"))]);

        let version = Version::new(files, &[&page, &worker]);
        let page = page
            .replace(PLAIN_MAP, &version.tags())
            .replace(PLAIN_ICON, &web_app::tags(title, &version))
            .replace(PLAIN_TITLE, &format!("<title>{}</title>", escape(title)));
        files.extend([File::new(PAGE, page), File::new(WORKER, version.declaration() + &worker)]);
        Ok(())
    }

    fn take_text(&mut self, name: &str) -> Result<String, Diagnostic> {
        let index = self.files.iter().position(|file| file.name == name);
        let index = index.ok_or_else(|| self.of_another_version())?;
        let file = self.files.remove(index);
        Ok(String::from_utf8_lossy(&file.bytes).into_owned())
    }

    fn of_another_version(&self) -> Diagnostic {
        Diagnostic::error(&self.folder, "this is not this version's web runtime")
    }
}

fn gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}
