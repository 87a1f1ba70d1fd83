//! The user's folders.

use std::env;
use std::path::PathBuf;

use directories::ProjectDirs;

fn project() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "voxcade")
}

/// Where settings, saves, replays and recovery files go. `VOXCADE_DATA_DIR` overrides it.
pub fn data_dir() -> PathBuf {
    if let Some(chosen) = env::var_os("VOXCADE_DATA_DIR")
        && !chosen.is_empty()
    {
        return chosen.into();
    }
    match project() {
        Some(project) => project.data_dir().to_owned(),
        None => ".voxcade".into(),
    }
}

/// Where things that can be made again go, if the user has such a folder.
pub fn cache_dir() -> Option<PathBuf> {
    Some(project()?.cache_dir().to_owned())
}

/// One of our programs: the one beside the running one, or else whichever is on the path.
pub fn program(name: &str) -> PathBuf {
    if let Ok(running) = env::current_exe() {
        let beside = running.with_file_name(format!("{name}{}", env::consts::EXE_SUFFIX));
        if beside.exists() {
            return beside;
        }
    }
    name.into()
}
