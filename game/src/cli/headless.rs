//! The commands that need no window.

use std::path::Path;

use serde_json::json;
use voxcade_defs::Choice;
use voxcade_files::printable;
use voxcade_render::{Gpu, Quality, Renderer};
use voxcade_sim::{Input, Outcome, Playback, TICK_RATE, World};

use super::Report;
use super::arguments::Sim;
use crate::failure::Failure;
use crate::notices::note;
use crate::packs::Packs;
use crate::stage::{Hud, Look, Show, Stage};
use crate::{menus, platform};

const DEFAULT_SEED: u64 = 1;
/// Where `sim` stops when neither `--ticks` nor the level ends it.
const LONGEST_RUN: u32 = 3600 * TICK_RATE;
const SCREENSHOT_SIZE: [u32; 2] = [1280, 720];

pub fn levels(packs: &Packs) -> Result<Report, Failure> {
    let content = packs.load()?;
    let (mut text, mut levels) = (String::new(), Vec::new());
    for (name, level) in content.levels() {
        let line = format!(
            "{name:<20} {:<9} {}",
            if level.order.is_some() { "campaign" } else { "extra" },
            level.title
        );
        text += &(printable(line.trim_end()) + "\n");
        levels.push(json!({"name": **name, "campaign": level.order.is_some(), "title": *level.title}));
    }
    Ok(Report { text, json: json!({"levels": levels}) })
}

pub fn extract(output: &Path, flight: bool) -> Result<Report, Failure> {
    let bytes = if flight { platform::flight_bytes() } else { platform::embedded_bytes() };
    if bytes.is_empty() {
        return Err(Failure::new("this game has no test flights: its sources make no pack named `flight`"));
    }
    voxcade_files::write(output, bytes)?;
    Ok(Report { text: String::new(), json: json!({"file": output.to_string_lossy(), "bytes": bytes.len()}) })
}

pub fn sim(packs: &Packs, arguments: &Sim) -> Result<Report, Failure> {
    let mut run = super::begin(packs, &arguments.start, DEFAULT_SEED)?;
    let gpu = arguments.screenshot.as_ref().map(|_| Gpu::headless()).transpose()?;
    let mut show = gpu.as_ref().map(|_| Show::new(&run.world));
    let (mut left, mut input) = (arguments.ticks.unwrap_or(LONGEST_RUN), Input::default());
    // A scene has no end of its own.
    let is_played_out = |world: &World| {
        arguments.ticks.is_none()
            && world.progress.tick > 0
            && !world.progress.has_player
            && world.level().script.is_empty()
            && world.is_spent()
    };
    while left > 0 && run.world.progress.outcome == Outcome::Running && !is_played_out(&run.world) {
        let twin = arguments
            .sync_test
            .then(|| World::restore(run.world.content().clone(), &run.world.snapshot()))
            .transpose()?;
        run.autopilot = arguments.start.autopilot && run.world.progress.tick.is_multiple_of(arguments.reflex);
        input = run.step(input)?;
        if let Some(mut twin) = twin {
            twin.step(input)?;
            if twin.state_hash() != run.world.state_hash() {
                let difference = twin.difference(&run.world.snapshot()).unwrap_or_default();
                return Err(Failure::new(format!(
                    "sync test: after a save and restore, tick {} differs in {difference}",
                    twin.progress.tick
                )));
            }
        }
        show.iter_mut().for_each(|show| show.step(&run.world));
        left -= 1;
    }
    if left == 0 && arguments.ticks.is_none() {
        note(
            "the level had not ended after an hour of play, so the run was stopped; `--ticks` sets another limit",
        );
    }
    run.finish()?;
    if let (Some(path), Some(gpu), Some(show)) = (&arguments.screenshot, gpu, show) {
        screenshot(&gpu, &run.world, &show, path)?;
    }
    Ok(report(&run.world))
}

fn screenshot(gpu: &Gpu, world: &World, show: &Show, path: &Path) -> Result<(), Failure> {
    let mut stage = Stage::new(gpu, Renderer::CAPTURE_FORMAT, Quality::High);
    stage.compose(world, show, 1.0, &Look::default(), SCREENSHOT_SIZE);
    let has_ended = world.progress.outcome != Outcome::Running;
    stage.hud(world, show, &Hud { is_covered: has_ended, ..Hud::default() });
    if has_ended && !world.content().game.font.is_empty() {
        stage.panel(world.content(), &menus::outcome(world).panel);
    }
    let (pixels, mut file) = (stage.renderer.capture(&stage.frame, SCREENSHOT_SIZE)?, Vec::new());
    let mut encoder = png::Encoder::new(&mut file, SCREENSHOT_SIZE[0], SCREENSHOT_SIZE[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(voxcade_files::write(path, &file)?)
}

pub fn verify(mut playback: Playback, path: &Path) -> Result<Report, Failure> {
    while playback.step().map_err(|fault| Failure::in_file(path, fault))? {}
    Ok(report(playback.world()))
}

fn report(world: &World) -> Report {
    let (progress, hash) = (&world.progress, format!("{:016x}", world.state_hash()));
    let (level, tick, outcome, score, lives) =
        (printable(&progress.level), progress.tick, progress.outcome.word(), progress.score, world.lives());
    Report {
        text: format!("{level}: {outcome} at tick {tick}, score {score}, lives {lives}, state hash {hash}\n"),
        json: json!({"level": *progress.level, "tick": tick, "outcome": outcome, "score": score, "lives": lives, "deaths": progress.tally.deaths, "rank": world.rank().map(|rank| &**rank), "stateHash": hash, "live": world.entities.live()}),
    }
}
