//! How a game says when it is won or lost, what it carries on, and what depends on the difficulty.

use voxcade_defs::Difficulty;
use voxcade_sim::{Outcome, Setup, World};

use crate::rig::{Play, STOCK, bake, bake_with, play, play_scripts, play_with};

const ME: &str = r#"{"prefab": "ship", "name": "me"}"#;

#[test]
fn an_event_or_a_state_ends_the_level() {
    let mut timed = play(&format!(
        r#"{ME}, {{"prefab": "target", "position": [9, 0, 0]}}, {{"time": 1, "finish": "cleared"}}"#
    ));
    assert_eq!([60, 61].map(|tick| timed.to(tick).progress.outcome), [Outcome::Running, Outcome::Cleared]);
    let mut guarded = play(&format!(
        r#"{ME}, {{"components": [{{"type": "StateMachine", "states": [
            {{"name": "safe", "transitions": [{{"to": "fallen", "after": 0.5}}]}}, {{"name": "fallen", "finish": "lost"}}]}}]}}"#
    ));
    assert_eq!([30, 31].map(|tick| guarded.to(tick).progress.outcome), [Outcome::Running, Outcome::Lost]);
}

#[test]
fn the_game_and_the_level_say_when_it_ends_by_itself() {
    let mut quick = play_with(r#""game": {"clearDelay": 0.1}"#, ME);
    assert_eq!([5, 6].map(|tick| quick.to(tick).progress.outcome), [Outcome::Running, Outcome::Cleared]);
    let deadly = r#"{"components": [{"type": "Projectile", "colliderMask": 2, "hits": 0}]}"#;
    let outcome = |rule: &str| {
        let level = format!(r#""clearWhenEmpty": false, "loseWhen": "{rule}", "events": [{ME}, {deadly}]"#);
        play_scripts(&[], &level).to(200).progress.outcome
    };
    assert_eq!(["allDown", "never"].map(outcome), [Outcome::Lost, Outcome::Running]);
}

#[test]
fn the_game_says_what_is_carried_and_what_a_continue_gives() {
    let script = r#"return { spawn = function()
        print(world.value("coins"), world.value("keys"), world.level().score)
        world.setValue("coins", 7) world.setValue("keys", 1) world.addScore(50)
    end }"#;
    let game = format!(
        r#"{{"game": {{"carries": ["coins"], "continueLives": 9}}, "levels": {{"test": {{"script": "purse", "events": [{ME}]}}}}}}"#
    );
    let mut play = Play::new(&bake_with(&[STOCK, &game], &[("purse", script)]), 1, Difficulty::Normal);
    let setup = Setup { carried: play.to(1).carry(), ..play.progress.setup() };
    play.world = World::new(play.content().clone(), &setup).unwrap();
    assert_eq!(play.to(1).printed(), ["nil nil 0", "7 nil 0"]);
    play.world.prepare_continue();
    assert_eq!(play.lives(), 9);
}

#[test]
fn events_children_spawns_and_transitions_test_the_difficulty() {
    let level = r#"{"prefabs": {"nest": {"children": [{"prefab": "dot", "when": HARD}], "components": [{"type": "StateMachine", "states": [
        {"name": "a", "spawn": [{"prefab": "dot", "when": HARD}], "transitions": [{"to": "b", "when": HARD}]},
        {"name": "b", "spawn": [{"prefab": "dot"}]}]}]}},
      "levels": {"test": {"events": [{"prefab": "nest"}, {"prefab": "dot", "when": HARD},
        {"prefab": "dot", "when": {"players": [2]}}]}}}"#;
    let content = bake(&[STOCK, &level.replace("HARD", r#"{"difficulty": ["hard"], "players": [1, 2]}"#)]);
    let dots = |difficulty| Play::new(&content, 1, difficulty).to(5).count("dot");
    assert_eq!([Difficulty::Normal, Difficulty::Hard].map(dots), [0, 4]);
}
