//! A PulseAudio server of a test's own, whose sink leads nowhere.

use std::io::Read;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use voxcade_harness::{Ran, Running, eventually};

use crate::recording::{RATE, Recording};

/// Its address stays the same while it is stopped.
pub struct Server {
    process: Option<Running>,
    folder: TempDir,
}

impl Server {
    pub fn stopped() -> Self {
        Self { process: None, folder: TempDir::new().unwrap() }
    }

    pub fn running() -> Self {
        let mut server = Self::stopped();
        server.start();
        server
    }

    /// Lets a program find this server and no other way to make a sound.
    pub fn connect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        let path = |name: &str| self.folder.path().join(name).display().to_string();
        command.env("PULSE_SERVER", format!("unix:{}", path("socket")));
        for bus in ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"] {
            command.env(bus, format!("unix:path={}", path("no-bus")));
        }
        command.env("ALSA_CARD", "NoSuchCard")
    }

    /// With a higher priority where that is allowed, so that a gap is not the server's or the recorder's.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new("nice");
        command.args(["-n", "-5", program]).env_remove("DISPLAY").stderr(Stdio::null());
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.folder.path());
        }
        self.connect(&mut command);
        command
    }

    fn pactl(&self, words: &str) -> Ran {
        Ran::from(self.command("pactl").args(words.split_whitespace()))
    }

    pub fn start(&mut self) {
        let socket = self.folder.path().join("socket");
        let mut command = self.command("pulseaudio");
        command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
        command.args(["--realtime=yes", "--high-priority=yes"]);
        command
            .arg(format!("--load=module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()));
        self.process = Some(Running(command.spawn().unwrap()));
        eventually("the sound server", || (self.pactl("info").code == Some(0)).then_some(()));
        self.add_sink();
    }

    /// As a crash does.
    pub fn kill(&mut self) {
        self.process = None;
    }

    pub fn add_sink(&self) {
        self.pactl(&format!("load-module module-null-sink sink_name=out rate={RATE} norewinds=1")).ok();
    }

    pub fn remove_sink(&self) {
        self.pactl("unload-module module-null-sink").ok();
    }

    /// Waits for a sound, lets its start go by, and then records.
    pub fn record(&self, seconds: usize) -> Recording {
        let mut command = self.command("parec");
        command.args(["--device=out.monitor", "--format=s16le", "--channels=2", "--latency-msec=50"]);
        let mut recorder =
            Running(command.arg(format!("--rate={RATE}")).stdout(Stdio::piped()).spawn().unwrap());
        let mut pipe = recorder.0.stdout.take().unwrap();
        let mut read = |frames: usize| {
            let mut bytes = vec![0; 4 * frames];
            pipe.read_exact(&mut bytes).unwrap();
            Recording::from_bytes(&bytes)
        };
        eventually("a sound", || (read(RATE / 10).peak() > 0.0).then_some(()));
        read(RATE / 2);
        read(RATE * seconds)
    }
}
