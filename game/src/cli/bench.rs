//! `bench`: where the time of a frame goes.

use std::time::Instant;

use glam::Vec3;
use serde_json::{Map, json};
use voxcade_defs::components::Sprite;
use voxcade_defs::{EntityId, Kind, Name};
use voxcade_pack::Swatch;
use voxcade_render::{Gpu, Renderer};
use voxcade_sim::{Content, Debris, InterpolatedView, Playback, Pose, SpriteView, World};

use super::arguments::Bench;
use super::report::Report;
use crate::failure::Failure;
use crate::packs::Packs;
use crate::platform::files;
use crate::run::open_replay;
use crate::stage::{Hud, SceneOptions, Stage, Tier, draw_hud, draw_world};

const STRESS_CUBES: usize = 100_000;
const STRESS_SHOTS: usize = 5_000;

/// One frame. Its times are in milliseconds.
struct Sample {
    simulation: f64,
    preparation: f64,
    gpu: f64,
    draw_calls: usize,
}

/// A part of a frame's time.
struct Phase {
    json_key: &'static str,
    name: &'static str,
    time: fn(&Sample) -> f64,
}

const PHASES: [Phase; 3] = [
    Phase { json_key: "simulation", name: "simulation", time: |sample| sample.simulation },
    Phase { json_key: "preparation", name: "frame preparation", time: |sample| sample.preparation },
    Phase { json_key: "gpu", name: "GPU", time: |sample| sample.gpu },
];

struct Stopwatch {
    lap_start: Instant,
}

impl Stopwatch {
    fn start() -> Self {
        Self { lap_start: Instant::now() }
    }

    /// Milliseconds since the last lap.
    fn lap(&mut self) -> f64 {
        let now = Instant::now();
        let time = now - self.lap_start;
        self.lap_start = now;
        time.as_secs_f64() * 1000.0
    }
}

pub fn run(packs: &Packs, arguments: &Bench) -> Result<Report, Failure> {
    let file = &arguments.file;
    let playback = open_replay(file, &files::read(file)?, packs, arguments.from)?;
    let gpu = Gpu::headless()?;
    let samples = measure(playback, &gpu, arguments)?;
    if samples.is_empty() {
        return Err(Failure::in_file(file, "there is no tick to play"));
    }
    Ok(report(&samples, &gpu, arguments))
}

fn measure(mut playback: Playback, gpu: &Gpu, arguments: &Bench) -> Result<Vec<Sample>, Failure> {
    let tier = if arguments.low { Tier::LOW } else { Tier::HIGH };
    let mut stage = Stage::new(gpu, Renderer::CAPTURE_FORMAT, tier);
    let max_side = stage.renderer.max_side();
    if arguments.width > max_side || arguments.height > max_side {
        return Err(Failure::new(format!("this adapter's pictures are at most {max_side} a side")));
    }
    let size = [arguments.width, arguments.height];
    let picture = stage.renderer.picture(size).create_view(&Default::default());
    let mut view = InterpolatedView::new(playback.world());
    let mut samples = Vec::new();
    while samples.len() < arguments.ticks.unwrap_or(usize::MAX) {
        let mut stopwatch = Stopwatch::start();
        if !playback.step().map_err(|fault| Failure::in_file(&arguments.file, fault))? {
            break;
        }
        let simulation = stopwatch.lap();

        let world = playback.world();
        view.step(world);
        if arguments.stress {
            add_stress(&mut view, world);
        }
        draw_world(&mut stage, world, &view, 1.0, &SceneOptions::default(), size);
        let hud = Hud::plain(world.content(), &stage.text);
        draw_hud(&mut stage, world, &view, &hud);
        let draw_calls = stage.renderer.draw(&stage.frame, &picture, size);
        let preparation = stopwatch.lap();

        gpu.wait()?;
        samples.push(Sample { simulation, preparation, gpu: stopwatch.lap(), draw_calls });
    }
    Ok(samples)
}

/// There must be a sample.
fn report(samples: &[Sample], gpu: &Gpu, Bench { width, height, .. }: &Bench) -> Report {
    let frames = samples.len();
    let adapter = gpu.adapter.get_info();
    let caveat = if gpu.is_software() { ", a software adapter: its GPU time is CPU time" } else { "" };
    let mut text =
        format!("{frames} frames of {width}x{height} on {} ({}){caveat}\n", adapter.name, adapter.backend);

    let mut draw_calls: Vec<_> = samples.iter().map(|sample| sample.draw_calls).collect();
    draw_calls.sort_unstable();
    let fewest = draw_calls[0];
    let most = draw_calls[frames - 1];
    text += &format!("draw calls         {fewest} to {most}\n");

    let mut milliseconds = Map::new();
    for Phase { json_key, name, time } in PHASES {
        let mut times: Vec<_> = samples.iter().map(time).collect();
        times.sort_by(f64::total_cmp);
        let median = percentile(&times, 50);
        let p99 = percentile(&times, 99);
        text += &format!("{name:<18} median {median:.2} ms, 99th percentile {p99:.2} ms\n");
        milliseconds.insert(json_key.to_owned(), json!({"median": median, "p99": p99}));
    }
    let json = json!({
        "adapter": adapter.name,
        "software": gpu.is_software(),
        "frames": frames,
        "size": [width, height],
        "drawCalls": [fewest, most],
        "milliseconds": milliseconds,
    });
    Report { text, json }
}

fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted[(sorted.len() - 1) * percent / 100]
}

/// Tops up the picture with debris and shots.
fn add_stress(view: &mut InterpolatedView, world: &World) {
    let field = world.level().field;
    let debris = &mut view.effects.debris;
    debris.extend((debris.len()..STRESS_CUBES).map(|index| {
        let life = 1.0 + index as f32 / STRESS_CUBES as f32;
        Debris::new(spread_over(field, index), Vec3::Y * 4.0, Swatch::matt([200, 120, 60]), 0.125, life)
    }));
    let name = shot_sprite(world.content());
    let sprite = Sprite { sprite: name.into(), size: 0.6, on_top: true, ..Sprite::default() };
    view.latest.sprites.extend((0..STRESS_SHOTS).map(|index| SpriteView {
        id: EntityId::default(),
        pose: Pose::at(spread_over(field, index)),
        sprite: sprite.clone(),
    }));
}

/// A point of the R2 sequence, which covers a field evenly however many are taken.
fn spread_over([width, depth]: [f32; 2], index: usize) -> Vec3 {
    let share = |step: f64| (index as f64 * step).fract() as f32 - 0.5;
    Vec3::new(share(0.754_877_666) * width, 0.0, share(0.569_840_291) * depth)
}

/// The sprite named `shot`, or else any.
fn shot_sprite(content: &Content) -> Name {
    if let Ok(name) = content.resolve(Kind::Sprite, "shot") {
        return name;
    }
    content.names(Kind::Sprite).next().map(|name| name.as_str().into()).unwrap_or_default()
}
