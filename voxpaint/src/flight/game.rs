//! Running the game: the one beside this program, or else the one on the path.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::error::FlightError;

/// How long a game has to end by itself.
const GRACE: Duration = Duration::from_secs(2);

fn run<T>(start: impl FnOnce(&mut Command) -> io::Result<T>) -> Result<T, FlightError> {
    let program = voxcade_files::program("voxcade");
    start(&mut Command::new(&program)).map_err(|cause| FlightError::NoGame { program, cause })
}

/// Has the game write one of its packs, which `options` choose.
pub fn extract(options: &[&str], to: &Path) -> Result<(), FlightError> {
    let output = run(|command| command.arg("extract").args(options).arg("-o").arg(to).output())?;
    if output.status.success() {
        Ok(())
    } else {
        Err(FlightError::NoPack(String::from_utf8_lossy(&output.stderr).trim().to_owned()))
    }
}

/// The game's process. It quits when its standard input closes, which the system does however the
/// painter ends.
pub struct RunningGame(Child);

impl RunningGame {
    pub fn start(level: &str, mods: &[PathBuf]) -> Result<Self, FlightError> {
        let child = run(|command| {
            command.args(["--dev", "--level", level]);
            for pack in mods {
                command.arg("--mod").arg(pack);
            }
            command.env("VOXCADE_QUIT_WITH_STDIN", "1").stdin(Stdio::piped()).spawn()
        })?;
        Ok(Self(child))
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.0.try_wait(), Ok(None))
    }
}

impl Drop for RunningGame {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let asked = Instant::now();
        while !self.has_ended() && asked.elapsed() < GRACE {
            std::thread::sleep(Duration::from_millis(10));
        }
        self.0.kill().ok();
        self.0.wait().ok();
    }
}
