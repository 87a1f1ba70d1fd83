//! Shows that long play and many hot reloads leave memory flat. It reads `/proc`, so it is for Linux.
//!
//! `cargo run --release -p voxcade-sim --example soak -- PACK`

use std::error::Error;
use std::sync::Arc;

use voxcade_pack::Pack;
use voxcade_sim::{Carried, Content, Effects, Outcome, Recorder, Setup, TICK_RATE, World, autopilot, dev};

fn resident() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap_or("?").trim().to_owned()
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name a pack that has the level `endless`")?;
    let pack = Arc::new(Pack::open(path)?);
    let load = || Content::load(vec![pack.clone()]).map(Arc::new);
    // With many lives a run goes on to where the mode is at its busiest. When it is lost, the next begins.
    let carried = Carried { lives: 99, ..Carried::default() };
    let content = load()?;
    let mut setup = Setup { level: "endless".into(), carried, ..Setup::default() };
    let mut world = World::new(content.clone(), &setup)?;
    let mut effects = Effects::default();
    let mut recorder = Recorder::new(&world, 0);
    for tick in 1..=3600 * TICK_RATE {
        if world.progress.outcome != Outcome::Running {
            setup.seed += 1;
            world = World::new(content.clone(), &setup)?;
        }
        let input = autopilot(&world);
        world.step(input)?;
        effects.step(&world);
        recorder.record(input, &world);
        recorder.take();
        if tick.is_multiple_of(300 * TICK_RATE) {
            let minute = tick / TICK_RATE / 60;
            let run = setup.seed + 1;
            let entities = world.entities.identities.ids().len();
            println!("minute {minute}: run {run}, {entities} entities, {}", resident());
        }
    }
    world = World::new(content, &setup)?;
    for reload in 1..=1000_u32 {
        world = dev::reload(&world, load()?)?;
        world.step(autopilot(&world))?;
        if reload.is_multiple_of(100) {
            println!("reload {reload}: {} entities, {}", world.entities.identities.ids().len(), resident());
        }
    }
    Ok(())
}
