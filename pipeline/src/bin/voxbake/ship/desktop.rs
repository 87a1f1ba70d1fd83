//! A game's own program: a copy of `voxcade` with the built-in game wiped out of it, and a pack beside it.

use std::env::consts::EXE_SUFFIX;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use pipeline::Diagnostic;
use voxcade_files::{SHIPPED_PACK, Slot};

use super::folder::File;

const HOW_TO_GET_IT: &str = "keep the programs of the release archive in one folder, or install this \
    version's with `cargo install --locked --git URL --features devices game`";
/// A Linux program names the libraries that it needs within its first so many bytes.
const LIBRARY_REACH: usize = 256 << 10;

/// The installed `voxcade`.
pub struct Program {
    path: PathBuf,
    bytes: Vec<u8>,
    slot: Range<usize>,
}

pub fn file_name(name: &str) -> String {
    format!("{name}{EXE_SUFFIX}")
}

fn locate() -> Option<PathBuf> {
    let beside = Some(voxcade_files::program("voxcade")).filter(|path| path.is_absolute());
    beside.or_else(|| {
        let folders = std::env::var_os("PATH")?;
        std::env::split_paths(&folders)
            .map(|folder| folder.join(file_name("voxcade")))
            .find(|path| path.is_file())
    })
}

impl Program {
    pub fn find(notes: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let error =
            |path: &Path, message: &str| Diagnostic::error(path, message).with_help(HOW_TO_GET_IT.to_owned());
        let missing = || error("voxcade".as_ref(), "this program is neither beside voxbake nor on the PATH");
        let path = locate().ok_or_else(missing)?;
        let bytes = voxcade_files::read(&path)?;
        let slot =
            Slot::find(&bytes).ok_or_else(|| error(&path, "this is not a voxcade that can be shipped"))?;
        let start = &bytes[..bytes.len().min(LIBRARY_REACH)];
        if cfg!(target_os = "linux") && !String::from_utf8_lossy(start).contains("libasound.so") {
            let note =
                Diagnostic::note(&path, "it was built without sound and gamepads, so the game has none");
            notes.push(note.with_help(
                "the release archive's has them, as has one built with `--features devices`".to_owned(),
            ));
        }
        Ok(Self { path, bytes, slot })
    }

    /// Puts a PNG in the place of voxcade's icon, and leaves out voxcade's name and version.
    #[cfg(windows)]
    pub fn with_icon(mut self, icon: &[u8]) -> Result<Self, Diagnostic> {
        let replace = || -> Result<Vec<u8>, Box<dyn std::error::Error>> {
            let mut program = editpe::Image::parse(&*self.bytes)?;
            let mut resources = program.resource_directory().cloned().unwrap_or_default();
            resources.remove_version_info()?;
            resources.remove_main_icon()?;
            resources.set_main_icon(&image::load_from_memory(icon)?)?;
            program.set_resource_directory(resources)?;
            Ok(program.data().to_vec())
        };
        // The resources lie behind the slot, which so stays where it is.
        self.bytes = replace()
            .map_err(|cause| Diagnostic::error(&self.path, format!("cannot give it the icon: {cause}")))?;
        Ok(self)
    }

    pub fn into_files(mut self, name: &str, pack: Vec<u8>) -> Result<[File; 2], Diagnostic> {
        let named = Slot { name, ..Slot::default() }.to_vec();
        let slot = &mut self.bytes[self.slot];
        slot.fill(0);
        let start = slot.get_mut(..named.len());
        start
            .ok_or_else(|| Diagnostic::error(&self.path, "it has no room for the game's name"))?
            .copy_from_slice(&named);
        Ok([File::new(SHIPPED_PACK, pack), File::new(&file_name(name), self.bytes)])
    }
}

/// Makes the written program one that starts, and sees that it loads its game.
pub fn finish(program: &Path) -> Result<(), Diagnostic> {
    #[cfg(unix)]
    std::fs::set_permissions(program, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|cause| Diagnostic::error(program, format!("cannot make it a program: {cause}")))?;
    // On an ARM Mac, a program whose bytes differ from its signature is killed.
    if cfg!(target_os = "macos") {
        run(
            program,
            "cannot sign it",
            Command::new("codesign").args(["--force", "--sign", "-"]).arg(program),
        )?;
    }
    run(program, "it does not start", Command::new(program).arg("levels"))
}

fn run(program: &Path, failure: &str, command: &mut Command) -> Result<(), Diagnostic> {
    let cause = match complaint_of(command) {
        Ok(None) => return Ok(()),
        Ok(Some(said)) => String::from_utf8_lossy(&said).trim().trim_start_matches("error: ").to_owned(),
        Err(cause) => cause.to_string(),
    };
    Err(Diagnostic::error(program, format!("{failure}: {cause}")))
}

/// What a command has written to standard error, if it fails. That goes to a file, since Wine's desktop would
/// inherit a pipe and never close it.
fn complaint_of(command: &mut Command) -> std::io::Result<Option<Vec<u8>>> {
    let errors = tempfile::NamedTempFile::new()?;
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(errors.reopen()?).status()?;
    if status.success() { Ok(None) } else { std::fs::read(errors.path()).map(Some) }
}
