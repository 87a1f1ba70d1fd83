//! `bench`: where the time of a frame goes.

use std::time::Instant;

use glam::Vec3;
use serde_json::{Map, json};
use voxcade_defs::components::Sprite;
use voxcade_defs::{EntityId, Kind};
use voxcade_render::{Gpu, Quality, Renderer};
use voxcade_sim::{Debris, Pose, SpriteView, World};

use super::Report;
use super::arguments::Bench;
use crate::failure::Failure;
use crate::packs::Packs;
use crate::platform::files;
use crate::run::open_replay;
use crate::stage::{Hud, Look, Show, Stage};

const STRESS_CUBES: usize = 100_000;
const STRESS_SHOTS: usize = 5_000;
/// Each part's key in JSON, and its name for people.
const PARTS: [(&str, &str); 3] =
    [("simulation", "simulation"), ("preparation", "frame preparation"), ("gpu", "GPU")];

pub fn run(packs: &Packs, arguments: &Bench) -> Result<Report, Failure> {
    let mut playback = open_replay(&arguments.file, &files::read(&arguments.file)?, packs, arguments.from)?;
    let (gpu, size) = (Gpu::headless()?, [arguments.width, arguments.height]);
    let quality = if arguments.low { Quality::Plain } else { Quality::High };
    let mut stage = Stage::new(&gpu, Renderer::CAPTURE_FORMAT, quality);
    if size.iter().any(|&side| side > stage.renderer.max_side()) {
        return Err(Failure::new(format!(
            "this adapter's pictures are at most {} a side",
            stage.renderer.max_side()
        )));
    }
    let picture = stage.renderer.picture(size).create_view(&Default::default());
    let (mut show, mut times, mut calls) =
        (Show::new(playback.world()), [const { Vec::new() }; 3], Vec::new());
    while calls.len() < arguments.ticks.unwrap_or(usize::MAX) {
        let mut clock = Instant::now();
        let mut lap = |part: usize, clock: &mut Instant| {
            times[part].push(std::mem::replace(clock, Instant::now()).elapsed().as_secs_f64() * 1000.0)
        };
        if !playback.step().map_err(|fault| Failure::in_file(&arguments.file, fault))? {
            break;
        }
        lap(0, &mut clock);
        show.step(playback.world());
        if arguments.stress {
            crowd(&mut show, playback.world());
        }
        stage.compose(playback.world(), &show, 1.0, &Look::default(), size);
        stage.hud(playback.world(), &show, &Hud::default());
        calls.push(stage.renderer.draw(&stage.frame, &picture, size));
        lap(1, &mut clock);
        gpu.wait()?;
        lap(2, &mut clock);
    }
    let (Some(fewest), Some(most)) = (calls.iter().min(), calls.iter().max()) else {
        return Err(Failure::in_file(&arguments.file, "there is no tick to play"));
    };
    let (adapter, is_software) = (gpu.adapter.get_info(), gpu.is_software());
    let mut text = format!(
        "{} frames of {}x{} on {} ({}){}\ndraw calls         {fewest} to {most}\n",
        calls.len(),
        size[0],
        size[1],
        adapter.name,
        adapter.backend,
        if is_software { ", a software adapter: its GPU time is CPU time" } else { "" }
    );
    let mut milliseconds = Map::new();
    for ((key, name), mut times) in PARTS.into_iter().zip(times) {
        times.sort_by(f64::total_cmp);
        let [median, p99] = [50, 99].map(|percent| times[(times.len() - 1) * percent / 100]);
        text += &format!("{name:<18} median {median:.2} ms, 99th percentile {p99:.2} ms\n");
        milliseconds.insert(key.to_owned(), json!({"median": median, "p99": p99}));
    }
    let json = json!({
        "adapter": adapter.name, "software": is_software, "frames": calls.len(), "size": size,
        "drawCalls": [fewest, most], "milliseconds": milliseconds,
    });
    Ok(Report { text, json })
}

/// Tops up the picture with debris and shots, spread evenly over the field.
fn crowd(show: &mut Show, world: &World) {
    let [width, depth] = world.level().field;
    let place = |index: usize| {
        let [x, z] =
            [0.754_877_666, 0.569_840_291].map(|step: f64| (index as f64 * step).fract() as f32 - 0.5);
        Vec3::new(x * width, 0.0, z * depth)
    };
    let debris = &mut show.effects.debris;
    debris.extend((debris.len()..STRESS_CUBES).map(|index| Debris {
        position: place(index),
        velocity: Vec3::Y * 4.0,
        spin: Vec3::ONE,
        swatch: voxcade_pack::Swatch::matt([200, 120, 60]),
        size: 0.125,
        age: 0.0,
        life: 1.0 + index as f32 / STRESS_CUBES as f32,
    }));
    let content = world.content();
    let name = content.resolve(Kind::Sprite, "shot").ok();
    let name = name.or_else(|| Some(content.names(Kind::Sprite).next()?.as_str().into())).unwrap_or_default();
    let sprite = Sprite { sprite: name.into(), size: 0.6, on_top: true, ..Sprite::default() };
    show.view.sprites.extend((0..STRESS_SHOTS).map(|index| SpriteView {
        id: EntityId::default(),
        pose: Pose::at(place(index)),
        sprite: sprite.clone(),
    }));
}
