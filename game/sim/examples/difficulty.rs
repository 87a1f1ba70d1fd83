//! Measures each stage of a campaign by the lives that a slow autopilot loses in it.
//!
//! `cargo run --release -p voxcade-sim --example difficulty -- PACK FIRST_SEED RUNS REFLEX [LEVEL]`
//!
//! The pilot is that of `voxcade sim --reflex`, with lives to spare, so that a hard stage is played to its end.

use std::error::Error;
use std::sync::Arc;

use voxcade_pack::Pack;
use voxcade_sim::{Carried, Content, Input, Outcome, Setup, TICK_RATE, World, autopilot};

const LIVES: u32 = 50;
/// The lives that a new game gives.
const USUAL_LIVES: u32 = 3;

struct Run {
    deaths: u32,
    /// Those while a health bar showed.
    boss_deaths: u32,
    /// Whether the usual lives, and those that it picked up, would have cleared the stage.
    is_cleared: bool,
}

fn play(content: &Arc<Content>, setup: &Setup, reflex: u32) -> Result<Run, Box<dyn Error>> {
    let mut world = World::new(content.clone(), setup)?;
    let mut input = Input::default();
    let mut boss_deaths = 0;
    let mut fewest_lives = LIVES;
    while world.progress.outcome == Outcome::Running && world.progress.tick < 600 * TICK_RATE {
        if world.progress.tick.is_multiple_of(reflex) {
            input = autopilot(&world);
        }
        let before = world.progress.tally.deaths;
        world.step(input)?;
        if world.progress.tally.deaths > before {
            fewest_lives = fewest_lives.min(world.carry().lives);
            boss_deaths += u32::from(!world.entities.tables.health_bar.ids().is_empty());
        }
    }
    let is_cleared = world.progress.outcome == Outcome::Cleared && LIVES - fewest_lives < USUAL_LIVES;
    Ok(Run { deaths: world.progress.tally.deaths, boss_deaths, is_cleared })
}

fn report(stage: &str, runs: &[Run]) {
    let count = runs.len() as f64;
    let mean = runs.iter().map(|run| f64::from(run.deaths)).sum::<f64>() / count;
    let squares: f64 = runs.iter().map(|run| (f64::from(run.deaths) - mean).powi(2)).sum();
    let error = (squares / (count - 1.0) / count).sqrt();
    let at_boss = runs.iter().map(|run| f64::from(run.boss_deaths)).sum::<f64>() / count;
    let cleared = runs.iter().filter(|run| run.is_cleared).count();
    println!(
        "{stage}: {mean:.2} ± {error:.2} lives lost, {at_boss:.2} at the boss; {cleared} of {count} cleared"
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [path, first_seed, runs, reflex, only @ ..] = &arguments[..] else {
        return Err("give a pack, the first seed, the number of runs and the ticks between moves".into());
    };
    let first_seed: u64 = first_seed.parse()?;
    let seeds = first_seed..first_seed + runs.parse::<u64>()?;
    let reflex = reflex.parse()?;
    let content = Arc::new(Content::load(vec![Arc::new(Pack::open(path)?)])?);
    for (stage, level) in content.levels() {
        if level.order.is_none() || !only.iter().all(|name| **name == **stage) {
            continue;
        }
        let mut runs = Vec::new();
        for seed in seeds.clone() {
            let carried = Carried { lives: LIVES, ..Carried::default() };
            let setup = Setup { level: stage.clone(), seed, carried, ..Setup::default() };
            runs.push(play(&content, &setup, reflex)?);
        }
        report(stage, &runs);
    }
    Ok(())
}
