//! The user's folders.

use std::path::PathBuf;

use directories::ProjectDirs;

fn project() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "voxcade")
}

/// Where settings, saves, replays and recovery files go. `VOXCADE_DATA_DIR` overrides it.
pub fn data_dir() -> PathBuf {
    let chosen = std::env::var_os("VOXCADE_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(project()?.data_dir().to_owned())).unwrap_or_else(|| ".voxcade".into())
}

/// Where things that can be made again go, if the user has such a folder.
pub fn cache_dir() -> Option<PathBuf> {
    Some(project()?.cache_dir().to_owned())
}

/// One of our programs: the one beside the running one, or else whichever is on the path.
pub fn program(name: &str) -> PathBuf {
    let beside = std::env::current_exe()
        .map(|own| own.with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX)));
    beside.ok().filter(|path| path.exists()).unwrap_or(name.into())
}
