//! The template `arena`, and the guide that makes another game of it.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;
use std::sync::Arc;

use voxcade_defs::Name;
use voxcade_harness::{Ran, Sandbox, repository};
use voxcade_pack::Pack;
use voxcade_sim::{Content, Input, Setup, World};

fn arena() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("voxbake init game --template arena").ok();
    sandbox.run("voxbake build game --deny-warnings -o game.vxpack").ok();
    sandbox
}

fn assert_cleared_by(players: usize) {
    let sandbox = arena();
    for level in ["garden", "graveyard"] {
        let line = format!("voxcade sim --pack game.vxpack --level {level} --players {players} --seed 1");
        let end = sandbox.run(&format!("{line} --autopilot --ticks 9000 --json")).ok().json();
        assert_eq!(end["outcome"], "cleared", "{end}");
        assert_eq!(end["live"]["hero"], players);
    }
}

#[test]
fn one_pilot_clears_the_arena() {
    assert_cleared_by(1);
}

#[test]
fn two_pilots_clear_the_arena() {
    assert_cleared_by(2);
}

fn first_level(sandbox: &Sandbox, pack: &str) -> World {
    let pack = Arc::new(Pack::from_vec(sandbox.read(pack)).unwrap());
    let content = Arc::new(Content::load(vec![pack]).unwrap());
    World::new(content, &Setup { level: "garden".into(), ..Setup::default() }).unwrap()
}

fn hold(world: &mut World, action: &str) {
    let button = world.content().scheme().bit(&Name::from(action));
    world.step(Input::new(0.0, 0.0, button)).unwrap();
}

fn count(world: &World, prefab: &str) -> usize {
    world.entities.identities.iter().filter(|(_, identity)| &*identity.prefab == prefab).count()
}

#[test]
fn a_hero_who_stands_still_falls_one_heart_at_a_time() {
    let end = arena().run("voxcade sim --pack game.vxpack --seed 1 --ticks 1500 --json").ok().json();
    assert_eq!(end["outcome"], "lost");
    // Three seconds to the first wave, and 1.2 of safety after each of four hits.
    assert!(end["tick"].as_u64() > Some(468), "{end}");
}

#[test]
fn a_flare_needs_a_full_lantern_and_empties_it() {
    let mut world = first_level(&arena(), "game.vxpack");
    hold(&mut world, "flare");
    assert_eq!(count(&world, "flare"), 0);
    world.progress.values.insert("light".into(), 1.into());
    hold(&mut world, "dash");
    hold(&mut world, "flare");
    assert_eq!(count(&world, "flare"), 1);
    assert_eq!(world.progress.values["light"].as_f64(), Some(0.0));
}

/// Applies a listing whose first line names its file. What it replaces must be there exactly once.
fn apply_diff(sandbox: &Sandbox, diff: &str) {
    let (header, lines) = diff.split_once('\n').unwrap();
    let file = header.trim_start_matches("--- ");
    let without = |sign: char| -> String {
        lines.split_inclusive('\n').filter(|line| !line.starts_with(sign)).map(|line| &line[1..]).collect()
    };
    let text = String::from_utf8(sandbox.read(file)).unwrap();
    assert_eq!(text.matches(&without('+')).count(), 1, "{diff}");
    sandbox.write(file, text.replace(&without('+'), &without('-')));
}

/// A line that would open a window plays without one.
fn run_line(sandbox: &Sandbox, line: &str) {
    const NO_WINDOW: &str = "sim --autopilot --ticks 250 --json";
    if let Some(file) = line.strip_prefix("rm ") {
        std::fs::remove_file(sandbox.path(file)).unwrap();
    } else if let Some(options) = line.strip_prefix("voxcade --") {
        sandbox.run(&format!("voxcade {NO_WINDOW} --{options}")).ok();
    } else if line.starts_with("dist/") {
        let mut shipped = Command::new(sandbox.path(&format!("{line}{EXE_SUFFIX}")));
        let end = Ran::from(shipped.args(NO_WINDOW.split(' ')).env("VOXCADE_DATA_DIR", sandbox.data_dir()));
        assert_eq!(end.ok().json()["live"]["giant"], 1);
    } else {
        let ran = sandbox.run(line).ok();
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}

#[test]
fn the_guide_ships_a_game_with_a_monster_an_action_and_a_value_of_its_own() {
    let sandbox = Sandbox::default();
    let page = std::fs::read_to_string(repository("docs/your-own-game.md")).unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => lines.lines().for_each(|line| run_line(&sandbox, line)),
            ("diff", diff) => apply_diff(&sandbox, diff),
            (_, text) => sandbox.write(text.lines().next().unwrap().trim_start_matches("// "), text),
        }
    }
    let mut world = first_level(&sandbox, "dist/game.vxpack");
    hold(&mut world, "plant");
    assert_eq!(count(&world, "trap"), 1);
    for _ in 0..900 {
        world.step(voxcade_sim::autopilot(&world)).unwrap();
    }
    assert_eq!(world.progress.values["giants"].as_f64(), Some(1.0));
}
