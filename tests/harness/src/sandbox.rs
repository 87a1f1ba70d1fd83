//! Runs the real programs in a folder of their own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use serde_json::Value;
use tempfile::TempDir;

/// A temporary working folder, with a home, a cache and a data folder apart from the user's.
pub struct Sandbox {
    work: TempDir,
    home: TempDir,
}

/// A program that has ended.
#[derive(Debug)]
pub struct Ran {
    /// Its exit code, or none if a signal ended it.
    pub code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// A program that is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Default for Sandbox {
    fn default() -> Self {
        Self { work: TempDir::new().unwrap(), home: TempDir::new().unwrap() }
    }
}

impl Sandbox {
    /// A path within the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.work.path().join(name)
    }

    /// Where the programs keep saves, replays and recovery files.
    pub fn data_dir(&self) -> PathBuf {
        self.home.path().join("data")
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Reads a file.
    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// A call of one of our programs, given as words with spaces between: `voxbake build src`.
    /// The program is the one that cargo built beside this test, so test with `--workspace`.
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let name = format!("{}{}", words.next().unwrap(), std::env::consts::EXE_SUFFIX);
        let test = std::env::current_exe().unwrap();
        let program = test.parent().and_then(Path::parent).unwrap().join(name);
        assert!(program.exists(), "{} is not built; run the tests with --workspace", program.display());
        let mut command = Command::new(program);
        command.args(words).current_dir(self.work.path()).env("VOXCADE_DATA_DIR", self.data_dir());
        for name in ["HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.home.path());
        }
        for name in ["GITHUB_ACTIONS", "DISPLAY", "WAYLAND_DISPLAY", "VOXCADE_CACHE_DIR"] {
            command.env_remove(name);
        }
        // Windows does not take the user's folders from variables.
        if cfg!(windows) {
            command.env("VOXCADE_CACHE_DIR", self.home.path().join("cache"));
        }
        command
    }

    /// Runs a [`Self::command`] to its end.
    pub fn run(&self, line: &str) -> Ran {
        Ran::from(&mut self.command(line))
    }
}

impl From<&mut Command> for Ran {
    fn from(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }
}

impl Ran {
    /// Checks that it exited with 0.
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    /// Checks that it exited with `code` and said each of `phrases` on standard error.
    #[track_caller]
    pub fn fails(self, code: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        for phrase in phrases {
            assert!(self.stderr.contains(phrase), "no {phrase:?} in:\n{}", self.stderr);
        }
        self
    }

    /// Its standard output, which must be one JSON document.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
