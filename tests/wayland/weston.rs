//! A compositor of a test's own.

use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::RgbImage;
use tempfile::TempDir;
use voxcade_harness::{Display, Ran, Running, eventually};

const WIDTH: u32 = 1600;
const HEIGHT: u32 = 1000;
const SOCKET: &str = "weston";
/// Nothing but windows, on magenta.
const SETTINGS: &str = "[core]
idle-time=0
[shell]
background-color=0xffff00ff
panel-position=none
locking=false
startup-animation=none
close-animation=none
[input-method]
path=
";

/// The fields are in the order in which they must end.
pub struct Weston {
    _server: Running,
    /// Where its keyboard and mouse come from. A headless one has neither.
    host: Option<Display>,
    folder: TempDir,
}

/// A program with a window.
pub struct Client {
    pub program: Running,
    /// What libwayland says that it sends.
    requests: PathBuf,
}

impl Weston {
    pub fn headless() -> Self {
        Self::start(None)
    }

    /// In a virtual X display whose keyboard has a layout such as `fr`.
    pub fn nested(layout: &str) -> Self {
        let host = Display::start(WIDTH, HEIGHT);
        Ran::from(Command::new("setxkbmap").arg(layout).env("DISPLAY", host.name())).ok();
        Self::start(Some(host))
    }

    fn start(host: Option<Display>) -> Self {
        let folder = TempDir::new().unwrap();
        let settings = folder.path().join("weston.ini");
        std::fs::write(&settings, SETTINGS).unwrap();
        let mut command = Command::new("weston");
        // `--debug` allows screenshots.
        command.args(["--debug", &format!("--socket={SOCKET}")]);
        command.args([format!("--width={WIDTH}"), format!("--height={HEIGHT}")]);
        command.arg(format!("--config={}", settings.display()));
        command.env("XDG_RUNTIME_DIR", folder.path()).env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
        // Both draw with OpenGL, since weston 10's pixman renderer can crash on a title bar.
        command.env("LIBGL_ALWAYS_SOFTWARE", "1").env("XDG_CACHE_HOME", folder.path());
        let server = match &host {
            Some(host) => host.open_and_search(command.arg("--backend=x11-backend.so"), "--class weston"),
            None => Running(command.args(["--backend=headless-backend.so", "--use-gl"]).spawn().unwrap()),
        };
        eventually("weston's socket", || folder.path().join(SOCKET).exists().then_some(()));
        Self { _server: server, host, folder }
    }

    fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        // The title bar asks the session's bus for a theme.
        let no_bus = format!("unix:path={}", self.folder.path().join("no-bus").display());
        command.env("DBUS_SESSION_BUS_ADDRESS", no_bus);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", SOCKET)
    }

    pub fn open(&self, command: &mut Command) -> Client {
        let requests = self.folder.path().join("requests");
        self.connect(command).env("WAYLAND_DEBUG", "client").stderr(File::create(&requests).unwrap());
        Client { program: Running(command.spawn().unwrap()), requests }
    }

    #[track_caller]
    pub fn xdotool(&self, words: &str) {
        self.host.as_ref().unwrap().xdotool(words);
    }

    pub fn screenshot(&self) -> RgbImage {
        if let Some(host) = &self.host {
            return host.screenshot();
        }
        let folder = TempDir::new().unwrap();
        let mut command = Command::new("weston-screenshooter");
        Ran::from(
            self.connect(&mut command).current_dir(folder.path()).env("XDG_PICTURES_DIR", folder.path()),
        )
        .ok();
        let file = std::fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap();
        image::open(file.path()).unwrap().into_rgb8()
    }
}

impl Client {
    /// The text of its latest request of a kind, such as `set_title`.
    pub fn last_request(&self, name: &str) -> Option<String> {
        let requests = std::fs::read_to_string(&self.requests).ok()?;
        let (_, rest) = requests.rsplit_once(&format!(".{name}(\""))?;
        Some(rest.split_once("\")")?.0.to_owned())
    }

    #[track_caller]
    pub fn await_title(&self, part: &str) {
        eventually(part, || self.last_request("set_title").filter(|title| title.contains(part)));
    }

    #[track_caller]
    pub fn await_success(mut self) {
        assert!(eventually("the end", || self.program.0.try_wait().unwrap()).success());
    }
}
