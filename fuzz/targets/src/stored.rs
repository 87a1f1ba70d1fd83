//! Saves and replays: their chunks, and the snapshots in those.

use std::sync::{Arc, LazyLock};

use serde_json::Value;
use voxcade_pack::Pack;
use voxcade_sim::{Content, Playback, Recorder, Replay, Save, Setup, World, autopilot};

use crate::edits::{Choices, edit};
use crate::scenes::{SCENES, Scene, TICKS};
use crate::{fixture, play};

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    Arc::new(Content::load(vec![Arc::new(Pack::from_vec(fixture("game.vxpack")).unwrap())]).unwrap())
});

/// A save and a replay of a run that has just begun.
pub fn samples() -> Vec<Vec<u8>> {
    let mut world = World::new(CONTENT.clone(), &Setup { level: "test".into(), ..Setup::default() }).unwrap();
    let start = world.clone();
    let mut recorder = Recorder::new(&world, 0);
    for _ in 0..8 {
        let input = autopilot(&world);
        world.step(input).unwrap();
        recorder.record(input, &world);
    }
    [Save::write(&world, Some(&start), 0), recorder.cut()].map(|file| rewrite(&file, inflate)).into()
}

fn inflate(body: &[u8]) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(body).unwrap()
}

/// The file with valid checks, and with the body of each chunk that holds a value passed through `convert`.
fn rewrite(file: &[u8], convert: impl Fn(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let (start, mut rest) = file.split_at(file.len().min(12));
    let mut valid = start.to_vec();
    while let Some((&[kind, a, b, c, d, ..], after)) = rest.split_first_chunk::<8>() {
        let (body, after) = after.split_at(after.len().min(u32::from_le_bytes([a, b, c, d]) as usize));
        let body = if b"HSC".contains(&kind) { convert(body) } else { body.to_vec() };
        let head = [&[kind][..], &(body.len() as u32).to_le_bytes()].concat();
        let [head_check, check] = [&head, &body].map(|bytes| *blake3::hash(bytes).as_bytes());
        valid.extend([&head, &head_check[..3], &body, &check[..8]].concat());
        rest = after.get(8..).unwrap_or_default();
    }
    valid
}

/// Takes a save or a replay whose values are not compressed, so that a fuzzer reaches their CBOR.
pub fn chunks(file: &[u8]) -> bool {
    let file = rewrite(file, |body| miniz_oxide::deflate::compress_to_vec_zlib(body, 0));
    let resumed = Save::read(&file).and_then(|save| save.resume(&CONTENT));
    let playback = Replay::read(&file).and_then(|replay| Playback::new(replay, CONTENT.clone()));
    let played = playback.map(|mut playback| {
        playback.replay().last_progress();
        playback.seek(4).ok();
        while playback.step() == Ok(true) {}
    });
    resumed.map(|(world, _)| play::world(world, play::FIXTURE_TICKS)).is_ok() || played.is_ok()
}

/// A scene, and its state after each tick.
struct Run {
    content: Arc<Content>,
    snapshots: Vec<Value>,
}

static RUNS: LazyLock<Vec<Run>> = LazyLock::new(|| {
    let run = |scene: &Scene| {
        let content = Arc::new(Content::load(vec![scene.pack.clone()]).unwrap());
        let mut world =
            World::new(content.clone(), &Setup { level: "a".into(), ..Setup::default() }).unwrap();
        let mut snapshots = Vec::new();
        for _ in 0..TICKS {
            world.step(autopilot(&world)).unwrap();
            snapshots.push(world.snapshot());
        }
        Run { content, snapshots }
    };
    SCENES.iter().map(run).collect()
});

/// Changes a snapshot of a scene, and plays on from it.
pub fn snapshot(scene: usize, choices: &mut Choices) -> bool {
    let run = &RUNS[scene];
    let mut snapshot = choices.pick(&run.snapshots).unwrap();
    choices.change(|choices| edit(&mut snapshot, choices));
    World::restore(run.content.clone(), &snapshot).map(|world| play::world(world, TICKS / 2)).is_ok()
}
