//! From a save to the changed frame, with the real watcher and the real window under Xvfb: in the game's
//! own project, and in one ten times its size. `scripts/bench-live` runs it.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use serde_json::Value;
use voxcade_harness::{Display, Running, Sandbox, repository};
use voxcade_pack::{Entry, Kind, Pack};

const ROUNDS: usize = 15;
const PHASES: [&str; 6] = ["waiting", "bake", "open packs", "change world", "draw", "in all"];
const MODEL: &str = "assets-src/models/beetle.vox";
const DEFINITIONS: &str = "assets-src/enemies.json";

fn main() {
    println!("median of {ROUNDS} saves, in milliseconds\n\n| project | edit | {} |", PHASES.join(" | "));
    println!("|{}", " --- |".repeat(PHASES.len() + 2));
    for times in [1, 10] {
        measure(times);
    }
}

fn copy(sandbox: &Sandbox, from: &Path, to: &str) {
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let to = format!("{to}/{}", path.file_name().unwrap().to_str().unwrap());
        if path.is_dir() { copy(sandbox, &path, &to) } else { sandbox.write(&to, fs::read(&path).unwrap()) }
    }
}

/// A model with another colour in its palette's first place.
fn recoloured(mut vox: Vec<u8>, shade: u8) -> Vec<u8> {
    let palette = vox.windows(4).position(|word| word == b"RGBA").unwrap();
    vox[palette + 12] ^= shade;
    vox
}

/// The game's sources, and for a larger project, its models and baked prefabs again under other names.
fn project(times: usize) -> Sandbox {
    let sandbox = Sandbox::default();
    copy(&sandbox, &repository("assets-src"), "assets-src");
    sandbox.run("voxbake build").ok();
    let pack = Pack::open(sandbox.path("baked/voxcade.vxpack")).unwrap();
    for copy in 1..times {
        duplicate_models(&sandbox, copy);
        duplicate_prefabs(&sandbox, &pack, copy);
    }
    sandbox
}

fn duplicate_models(sandbox: &Sandbox, copy: usize) {
    for entry in fs::read_dir(repository("assets-src/models")).unwrap() {
        let model = entry.unwrap().path();
        let stem = model.file_stem().unwrap().to_str().unwrap();
        let vox = recoloured(fs::read(&model).unwrap(), copy as u8);
        sandbox.write(&format!("assets-src/more/{stem}-{copy}.vox"), vox);
    }
}

/// Ten to a file.
fn duplicate_prefabs(sandbox: &Sandbox, pack: &Pack, copy: usize) {
    let mut prefabs = pack.entries().unwrap();
    prefabs.retain(|entry| entry.kind == Kind::Prefab);
    let renamed = |entry: &Entry| {
        let definition = pack.text(entry.kind, &entry.name).unwrap();
        format!("\"{}-{copy}\": {definition}", entry.name)
    };
    for (part, entries) in prefabs.chunks(10).enumerate() {
        let table = entries.iter().map(renamed).collect::<Vec<_>>().join(",\n");
        let file = format!("assets-src/more/{copy}-{part}.json");
        sandbox.write(&file, format!("{{\"prefabs\": {{{table}}}}}"));
    }
}

struct Line {
    arrived: Instant,
    text: String,
}

/// The lines of a stream that start with a prefix, without it.
struct Lines(Receiver<Line>);

impl Lines {
    fn follow(stream: impl Read + Send + 'static, prefix: &'static str) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            for line in BufReader::new(stream).lines().map_while(Result::ok) {
                let Some(text) = line.strip_prefix(prefix) else { continue };
                if sender.send(Line { arrived: Instant::now(), text: text.to_owned() }).is_err() {
                    break;
                }
            }
        });
        Self(receiver)
    }

    fn wait(&self) -> Line {
        self.0.recv_timeout(Duration::from_secs(120)).unwrap()
    }

    fn wait_for_json(&self) -> Value {
        serde_json::from_str(&self.wait().text).unwrap()
    }
}

/// A project, with what its watcher and its game say.
struct LiveLoop<'a> {
    sandbox: &'a Sandbox,
    builds: Lines,
    reloads: Lines,
}

impl LiveLoop<'_> {
    /// The milliseconds of each of `PHASES`.
    fn time_save(&self, file: &str, bytes: Vec<u8>) -> [f64; PHASES.len()] {
        std::thread::sleep(Duration::from_millis(300));
        let saved = Instant::now();
        self.sandbox.write(file, bytes);
        let build = self.builds.wait();
        let reload = self.reloads.wait();
        let total = (reload.arrived - saved).as_secs_f64() * 1000.0;
        let build: Value = serde_json::from_str(&build.text).unwrap();
        let bake = build["seconds"].as_f64().unwrap() * 1000.0;
        let numbers: Vec<f64> = reload.text.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [open_packs, change_world, draw] = numbers.try_into().unwrap();
        let waiting = total - bake - (open_packs + change_world + draw);
        [waiting, bake, open_packs, change_world, draw, total]
    }

    /// The table's cells for a file that is saved once a round, as `edited` gives it.
    fn medians(&self, file: &str, edited: impl Fn(usize) -> Vec<u8>) -> String {
        let rounds: Vec<_> = (1..=ROUNDS).map(|round| self.time_save(file, edited(round))).collect();
        let mut cells = Vec::new();
        for phase in 0..PHASES.len() {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[phase]).collect();
            times.sort_by(f64::total_cmp);
            cells.push(format!("{:.0}", times[ROUNDS / 2]));
        }
        cells.join(" | ")
    }
}

fn measure(times: usize) {
    let sandbox = project(times);
    let display = Display::start(1280, 720);
    let mut watch = sandbox.command("voxbake watch --json");
    let mut watcher = Running(watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let builds = Lines::follow(watcher.0.stdout.take().unwrap(), "");
    let assets = builds.wait_for_json()["assets"].take();
    let mut play = sandbox.command("voxcade --dev --autopilot --seed 1");
    let mut game = display.open(play.stderr(Stdio::piped()), "voxcade");
    let reloads = Lines::follow(game.0.stderr.take().unwrap(), "note: reloaded: ");
    // Paused and tiny, the picture takes as little from the bake as a software adapter allows.
    std::thread::sleep(Duration::from_secs(4));
    display.xdotool("key F2 getwindowfocus windowsize 64 36");
    let live = LiveLoop { sandbox: &sandbox, builds, reloads };

    let vox = sandbox.read(MODEL);
    let cells = live.medians(MODEL, |round| recoloured(vox.clone(), round as u8));
    println!("| {assets} assets | a model | {cells} |");

    let json = String::from_utf8(sandbox.read(DEFINITIONS)).unwrap();
    let cells = live.medians(DEFINITIONS, |round| {
        json.replacen("\"points\": 100", &format!("\"points\": {}", 100 + round), 1).into()
    });
    println!("| {assets} assets | a definition | {cells} |");
}
