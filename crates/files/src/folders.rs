//! The user's folders.

use std::env;
use std::path::PathBuf;

use directories::ProjectDirs;

const OUR_NAME: &str = "voxcade";

fn project(name: &str) -> Option<ProjectDirs> {
    ProjectDirs::from("", "", name)
}

fn chosen_by(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

/// Where settings, saves, replays and recovery files go. `VOXCADE_DATA_DIR` overrides it.
pub fn data_dir() -> PathBuf {
    data_dir_of(OUR_NAME)
}

/// The same, for a shipped game.
pub fn data_dir_of(name: &str) -> PathBuf {
    if let Some(chosen) = chosen_by("VOXCADE_DATA_DIR") {
        return chosen;
    }
    match project(name) {
        Some(project) => project.data_dir().to_owned(),
        None => format!(".{name}").into(),
    }
}

/// Where things that can be made again go, if the user has such a folder. `VOXCADE_CACHE_DIR` overrides it.
pub fn cache_dir() -> Option<PathBuf> {
    if let Some(chosen) = chosen_by("VOXCADE_CACHE_DIR") {
        return Some(chosen);
    }
    Some(project(OUR_NAME)?.cache_dir().to_owned())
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

/// A name from a pack as part of a file's name, which cannot lead out of its folder.
pub fn slug(name: &str) -> String {
    let words: Vec<_> =
        name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").to_lowercase().chars().take(40).collect();
    if slug.is_empty() { "untitled".to_owned() } else { slug }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_slug_has_nothing_that_a_path_gives_a_meaning() {
        assert_eq!(
            ["../../Étoile 2/x.y", "C:\\_", "..", ""].map(super::slug),
            ["étoile-2-x-y", "c", "untitled", "untitled"]
        );
    }
}
