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

const ROUNDS: usize = 15;
const STAGES: [&str; 6] = ["waiting", "bake", "open packs", "change world", "draw", "in all"];

fn main() {
    println!("median of {ROUNDS} saves, in milliseconds\n\n| project | edit | {} |", STAGES.join(" | "));
    println!("|{}", " --- |".repeat(STAGES.len() + 2));
    [1, 10].into_iter().for_each(measure);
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
    let pack = voxcade_pack::Pack::open(sandbox.path("baked/voxcade.vxpack")).unwrap();
    let prefabs: Vec<_> = pack
        .entries()
        .unwrap()
        .into_iter()
        .filter(|entry| entry.kind == voxcade_pack::Kind::Prefab)
        .collect();
    for copy in 1..times {
        for model in fs::read_dir(repository("assets-src/models")).unwrap().map(|entry| entry.unwrap().path())
        {
            let name = format!("assets-src/more/{}-{copy}.vox", model.file_stem().unwrap().to_str().unwrap());
            sandbox.write(&name, recoloured(fs::read(&model).unwrap(), copy as u8));
        }
        for (part, entries) in prefabs.chunks(10).enumerate() {
            let renamed = |entry: &voxcade_pack::Entry| {
                format!("\"{}-{copy}\": {}", entry.name, pack.text(entry.kind, &entry.name).unwrap())
            };
            let table = Vec::from_iter(entries.iter().map(renamed)).join(",\n");
            sandbox.write(
                &format!("assets-src/more/{copy}-{part}.json"),
                format!("{{\"prefabs\": {{{table}}}}}"),
            );
        }
    }
    sandbox
}

/// The lines of a stream that start with `prefix`, without it, each with when it came.
fn lines(stream: impl Read + Send + 'static, prefix: &'static str) -> Receiver<(Instant, String)> {
    let (sender, receiver) = mpsc::channel();
    let wanted = BufReader::new(stream)
        .lines()
        .map_while(Result::ok)
        .filter_map(move |line| Some(line.strip_prefix(prefix)?.to_owned()));
    std::thread::spawn(move || {
        wanted.map(|line| (Instant::now(), line)).try_for_each(|line| sender.send(line))
    });
    receiver
}

fn measure(times: usize) {
    let (sandbox, display) = (project(times), Display::start(1280, 720));
    let mut watch = sandbox.command("voxbake watch --json");
    let mut watcher = Running(watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let builds = lines(watcher.0.stdout.take().unwrap(), "");
    let next = |lines: &Receiver<(Instant, String)>| lines.recv_timeout(Duration::from_secs(120)).unwrap();
    let assets = serde_json::from_str::<Value>(&next(&builds).1).unwrap()["assets"].take();
    let mut game =
        display.open(sandbox.command("voxcade --dev --autopilot --seed 1").stderr(Stdio::piped()), "voxcade");
    let reloads = lines(game.0.stderr.take().unwrap(), "note: reloaded: ");
    // Paused and tiny, the picture takes as little from the bake as a software adapter allows.
    std::thread::sleep(Duration::from_secs(4));
    display.xdotool("key F2 getwindowfocus windowsize 64 36");
    let (model, definitions) = ("assets-src/models/beetle.vox", "assets-src/enemies.json");
    let (vox, json) = (sandbox.read(model), String::from_utf8(sandbox.read(definitions)).unwrap());
    for (edit, file) in [("a model", model), ("a definition", definitions)] {
        let round = |round: usize| {
            let bytes = match file {
                file if file == model => recoloured(vox.clone(), round as u8),
                _ => json.replacen("\"points\": 100", &format!("\"points\": {}", 100 + round), 1).into(),
            };
            std::thread::sleep(Duration::from_millis(300));
            let saved = Instant::now();
            sandbox.write(file, bytes);
            let ((_, build), (shown, reload)) = (next(&builds), next(&reloads));
            let all = (shown - saved).as_secs_f64() * 1000.0;
            let bake = serde_json::from_str::<Value>(&build).unwrap()["seconds"].as_f64().unwrap() * 1000.0;
            let parts: Vec<f64> = reload.split(' ').filter_map(|word| word.parse().ok()).collect();
            [all - bake - parts.iter().sum::<f64>(), bake, parts[0], parts[1], parts[2], all]
        };
        let rounds: Vec<_> = (1..=ROUNDS).map(round).collect();
        let median = |stage: usize| {
            let mut times: Vec<f64> = rounds.iter().map(|round| round[stage]).collect();
            times.sort_by(f64::total_cmp);
            format!("{:.0}", times[ROUNDS / 2])
        };
        println!(
            "| {assets} assets | {edit} | {} |",
            Vec::from_iter((0..STAGES.len()).map(median)).join(" | ")
        );
    }
}
