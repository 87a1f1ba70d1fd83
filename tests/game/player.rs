//! Someone at the game's window.

use std::fs::File;
use std::path::PathBuf;

use voxcade_harness::{Display, Running, Sandbox, eventually};

/// The game, with the keyboard. The display is last, so that it outlives the game.
pub struct Game {
    program: Running,
    pub display: Display,
}

impl Game {
    /// Its standard error goes to the file `stderr`.
    pub fn open(sandbox: &Sandbox, options: &str) -> Self {
        let display = Display::start(1280, 720);
        let mut command = sandbox.command(&format!("voxcade {options}"));
        command.stderr(File::create(sandbox.path("stderr")).unwrap());
        Self { program: display.open(&mut command, "voxcade"), display }
    }

    #[track_caller]
    pub fn await_title(&self, what: &str, is_it: impl Fn(&str) -> bool) -> String {
        eventually(what, || {
            let title = self.display.title().trim_end().to_owned();
            is_it(&title).then_some(title)
        })
    }

    /// Presses keys in turn, and waits for a title that ends in `ending`.
    #[track_caller]
    pub fn press(&self, keys: &str, ending: &str) -> String {
        self.display.xdotool(&format!("key {keys}"));
        self.await_title(ending, |title| title.ends_with(ending))
    }

    /// Presses a key that ends the game, and returns its exit code.
    #[track_caller]
    pub fn end_with(mut self, key: &str) -> Option<i32> {
        self.display.xdotool(&format!("key {key}"));
        eventually("the end", || self.program.0.try_wait().unwrap()).code()
    }

    /// Pauses and quits, and returns the last title.
    #[track_caller]
    pub fn quit(self) -> String {
        let title = self.press("Escape", "paused - Resume");
        assert_eq!(self.end_with("q"), Some(0));
        title
    }
}

/// The score in a window's title.
pub fn score(title: &str) -> u64 {
    title.split(" - ").find_map(|part| part.strip_prefix("score ")?.trim().parse().ok()).unwrap_or(0)
}

/// The files in a folder of the data folder, in the order of their names.
pub fn kept(sandbox: &Sandbox, folder: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(sandbox.data_dir().join(folder)).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
