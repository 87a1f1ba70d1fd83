//! What the game plays, recorded from a real sound server. `scripts/test-sound` runs these.
#![allow(clippy::unwrap_used)]

mod recording;
mod server;

use std::fs::File;
use std::ops::Range;
use std::time::Duration;

use recording::{RATE, Recording, tone};
use server::Server;
use voxcade_harness::{Display, Running, Sandbox, eventually};

const MUSIC_HERTZ: usize = 440;
/// A half, at the usual loudness of 7, squared.
const MUSIC_PEAKS: Range<f32> = 0.24..0.25;
const TAKES: usize = 5;
const TAKE_SECONDS: usize = 5;
const NO_DEVICE: &str = "note: no audio device was found, so the game is silent until there is one\n";
/// Long enough for the game to give an output up, and to try in vain for another.
const OUTAGE: Duration = Duration::from_secs(3);
/// Events in the far future keep the levels from ending.
const LEVELS: &str = r#"{"levels": {
  "calm": {"events": [{"music": "hum"}, {"time": 900, "message": "End"}]},
  "beep": {"events": [{"music": "hum", "sound": "beep"}, {"time": 900, "message": "End"}]},
  "loud": {"events": [{"music": "hum"}, {"sound": "a"}, {"sound": "b"}, {"sound": "c"}, {"sound": "d"}, {"time": 900, "message": "End"}]}
}}"#;

/// The fields are in the order in which they must end.
struct Game {
    program: Running,
    display: Display,
    sandbox: Sandbox,
}

impl Game {
    fn open(server: &Server, sandbox: Sandbox, arguments: &str) -> Self {
        let display = Display::start(1280, 720);
        let mut command = sandbox.command(&format!("voxcade {arguments}"));
        server.connect(&mut command).stderr(File::create(sandbox.path("said")).unwrap());
        let program = display.open(&mut command, ".");
        Self { program, display, sandbox }
    }

    fn with_tones(server: &Server, level: &str) -> Self {
        let sandbox = Sandbox::default();
        sandbox.write("src/game.json", LEVELS);
        sandbox.write("src/hum.wav", tone(MUSIC_HERTZ, 1));
        sandbox.write("src/beep.wav", tone(3000, 2));
        for (name, hertz) in [("a", 310), ("b", 530), ("c", 670), ("d", 790)] {
            sandbox.write(&format!("src/{name}.wav"), tone(hertz, 20));
        }
        sandbox.run("voxbake build src -o tones.vxpack").ok();
        Self::open(server, sandbox, &format!("--pack tones.vxpack --level {level}"))
    }

    /// Its standard error. It must still run.
    fn said(&mut self) -> String {
        let said = String::from_utf8(self.sandbox.read("said")).unwrap();
        assert_eq!(self.program.0.try_wait().unwrap(), None, "{said}");
        said
    }

    fn await_silence(&mut self) {
        eventually("the note", || self.said().contains(NO_DEVICE).then_some(()));
        std::thread::sleep(OUTAGE);
    }
}

/// A machine that stalls leaves a gap in some takes, and a mistake of ours in all. The peak must be right in each.
#[track_caller]
fn assert_a_take_is_whole(server: &Server, peaks: Range<f32>, is_whole: impl Fn(&Recording) -> bool) {
    for _ in 0..TAKES {
        let take = server.record(TAKE_SECONDS);
        println!("peak {}, longest silence {} frames", take.peak(), take.longest_silence());
        assert!(peaks.contains(&take.peak()));
        if is_whole(&take) {
            return;
        }
    }
    panic!("every take has a gap");
}

#[track_caller]
fn assert_only_music(server: &Server) {
    assert_a_take_is_whole(server, MUSIC_PEAKS, |take| take.breaks_in_tone(MUSIC_HERTZ) == 0);
}

#[test]
fn looping_music_arrives_without_a_frame_missing() {
    let server = Server::running();
    let mut game = Game::with_tones(&server, "calm");
    assert_only_music(&server);
    assert_eq!(game.said(), "");
}

#[test]
fn a_mix_that_is_too_loud_is_turned_down() {
    let server = Server::running();
    let _game = Game::with_tones(&server, "loud");
    let peak = server.record(3).peak();
    assert!((0.85..0.91).contains(&peak), "the peak is {peak}");
}

#[test]
fn the_built_in_game_at_its_loudest_is_unclipped_and_has_no_gap() {
    let server = Server::running();
    let sandbox = Sandbox::default();
    std::fs::create_dir_all(sandbox.data_dir()).unwrap();
    let settings = r#"{"version": 1, "music": 10, "effects": 10}"#;
    std::fs::write(sandbox.data_dir().join("settings.json"), settings).unwrap();
    let mut game = Game::open(&server, sandbox, "--difficulty easy --seed 1");
    game.display.xdotool("keydown space");
    server.record(3);
    assert_a_take_is_whole(&server, 0.2..0.91, |take| take.longest_silence() < RATE / 1000);
    assert_eq!(game.said(), "");
}

#[test]
fn music_comes_back_after_the_sink_and_then_the_server_have_gone() {
    let mut server = Server::running();
    let mut game = Game::with_tones(&server, "calm");
    assert_only_music(&server);
    server.remove_sink();
    game.await_silence();
    server.add_sink();
    assert_only_music(&server);
    server.kill();
    std::thread::sleep(OUTAGE);
    server.start();
    assert_only_music(&server);
    assert_eq!(game.said(), NO_DEVICE);
}

#[test]
fn with_no_server_it_says_one_line_and_a_late_one_gets_the_music_without_stale_effects() {
    let mut server = Server::stopped();
    let mut game = Game::with_tones(&server, "beep");
    game.await_silence();
    server.start();
    assert_only_music(&server);
    assert_eq!(game.said(), NO_DEVICE);
}
