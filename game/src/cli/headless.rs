//! The commands that need no window.

use std::path::Path;
use std::rc::Rc;

use serde_json::json;
use voxcade_defs::{Choice, Name};
use voxcade_files::printable;
use voxcade_render::{Gpu, Renderer};
use voxcade_sim::{Input, InterpolatedView, Outcome, Playback, TICK_RATE, World};

use super::arguments::Sim;
use super::report::Report;
use super::start::start_run;
use crate::failure::Failure;
use crate::notices::note;
use crate::packs::Packs;
use crate::run::Run;
use crate::stage::{Hud, SceneOptions, Stage, Tier, draw_hud, draw_panel, draw_world};
use crate::text::Text;
use crate::{menus, platform};

const DEFAULT_SEED: u64 = 1;
/// Where `sim` stops when neither `--ticks` nor the level ends it.
const LONGEST_RUN: u32 = 3600 * TICK_RATE;
const SCREENSHOT_SIZE: [u32; 2] = [1280, 720];

pub fn levels(packs: &Packs) -> Result<Report, Failure> {
    let content = packs.load()?;
    let mut text = String::new();
    let mut levels = Vec::new();
    for (name, level) in content.levels() {
        let is_in_campaign = level.order.is_some();
        let group = if is_in_campaign { "campaign" } else { "extra" };
        let line = format!("{name:<20} {group:<9} {}", level.title);
        text.push_str(&printable(line.trim_end()));
        text.push('\n');
        levels.push(json!({"name": **name, "campaign": is_in_campaign, "title": *level.title}));
    }
    Ok(Report { text, json: json!({"levels": levels}) })
}

pub fn extract(output: &Path, flight: bool) -> Result<Report, Failure> {
    let bytes = if flight { platform::flight_bytes() } else { platform::embedded_bytes()? };
    if bytes.is_empty() {
        return Err(Failure::new("this game has no test flights: its sources make no pack named `flight`"));
    }
    voxcade_files::write(output, bytes)?;
    Ok(Report { text: String::new(), json: json!({"file": output.to_string_lossy(), "bytes": bytes.len()}) })
}

pub fn sim(packs: &Packs, arguments: &Sim) -> Result<Report, Failure> {
    let mut run = start_run(packs, &arguments.start, DEFAULT_SEED)?;
    let mut screenshot = match &arguments.screenshot {
        Some(path) => Some(Screenshot::new(path, &run.world)?),
        None => None,
    };
    let mut ticks_left = arguments.ticks.unwrap_or(LONGEST_RUN);
    let mut input = Input::default();
    while ticks_left > 0 && run.world.progress.outcome == Outcome::Running {
        if arguments.ticks.is_none() && is_finished_scene(&run.world) {
            break;
        }
        run.autopilot = arguments.start.autopilot && run.world.progress.tick.is_multiple_of(arguments.reflex);
        input = if arguments.sync_test { step_with_sync_test(&mut run, input)? } else { run.step(input)? };
        if let Some(screenshot) = &mut screenshot {
            screenshot.view.step(&run.world);
        }
        ticks_left -= 1;
    }
    if ticks_left == 0 && arguments.ticks.is_none() {
        note(
            "the level had not ended after an hour of play, so the run was stopped; `--ticks` sets another limit",
        );
    }
    run.finish()?;
    if let Some(screenshot) = &screenshot {
        screenshot.write(&run.world)?;
    }
    Ok(report(&run.world))
}

/// A scene has no player, and so no outcome of its own.
fn is_finished_scene(world: &World) -> bool {
    world.progress.tick > 0
        && !world.progress.has_player
        && world.level().script.is_empty()
        && world.is_spent()
}

/// Like [`Run::step`], but a world that is restored from a snapshot must come to the same state.
fn step_with_sync_test(run: &mut Run, input: Input) -> Result<Input, Failure> {
    let mut restored = World::restore(run.world.content().clone(), &run.world.snapshot())?;
    let played = run.step(input)?;
    restored.step(played)?;
    if restored.state_hash() != run.world.state_hash() {
        let tick = restored.progress.tick;
        let difference = restored.difference(&run.world.snapshot()).unwrap_or_default();
        let message = format!("sync test: after a save and restore, tick {tick} differs in {difference}");
        return Err(Failure::new(message));
    }
    Ok(played)
}

/// It follows the whole run, since effects build up over ticks.
struct Screenshot<'a> {
    path: &'a Path,
    gpu: Gpu,
    view: InterpolatedView,
}

impl<'a> Screenshot<'a> {
    fn new(path: &'a Path, world: &World) -> Result<Self, Failure> {
        Ok(Self { path, gpu: Gpu::headless()?, view: InterpolatedView::new(world) })
    }

    fn write(&self, world: &World) -> Result<(), Failure> {
        let mut stage = Stage::new(&self.gpu, Renderer::CAPTURE_FORMAT, Tier::HIGH);
        let text = Rc::new(Text::new(world.content(), &Name::default()));
        stage.text = text.clone();
        let has_ended = world.progress.outcome != Outcome::Running;
        draw_world(&mut stage, world, &self.view, 1.0, &SceneOptions::default(), SCREENSHOT_SIZE);
        draw_hud(
            &mut stage,
            world,
            &self.view,
            &Hud { is_covered: has_ended, ..Hud::plain(world.content(), &text) },
        );
        if has_ended && !world.content().game.font.is_empty() {
            let mut panel = menus::outcome(world, &text).panel;
            panel.translate(&text);
            draw_panel(&mut stage, world.content(), &panel);
        }
        let pixels = stage.renderer.capture(&stage.frame, SCREENSHOT_SIZE)?;
        voxcade_files::write(self.path, &encode_png(&pixels, SCREENSHOT_SIZE)?)?;
        Ok(())
    }
}

fn encode_png(rgba: &[u8], [width, height]: [u32; 2]) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(file)
}

pub fn verify(mut playback: Playback, path: &Path) -> Result<Report, Failure> {
    while playback.step().map_err(|fault| Failure::in_file(path, fault))? {}
    Ok(report(playback.world()))
}

pub fn report(world: &World) -> Report {
    let progress = &world.progress;
    let level = printable(&progress.level);
    let outcome = progress.outcome.word();
    let tick = progress.tick;
    let score = progress.score;
    let lives = world.lives();
    let players: Vec<_> =
        world.standings().map(|own| json!({"score": own.score, "lives": own.lives})).collect();
    let hash = format!("{:016x}", world.state_hash());
    Report {
        text: format!("{level}: {outcome} at tick {tick}, score {score}, lives {lives}, state hash {hash}\n"),
        json: json!({
            "level": *progress.level,
            "tick": tick,
            "outcome": outcome,
            "score": score,
            "lives": lives,
            "players": players,
            "deaths": progress.tally.deaths,
            "rank": world.rank().map(|rank| &**rank),
            "stateHash": hash,
            "live": world.entities.live(),
            "packs": world.content().pack_hashes().iter().map(|hash| &**hash).collect::<Vec<_>>(),
        }),
    }
}
