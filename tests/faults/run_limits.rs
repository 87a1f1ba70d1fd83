//! Scripts and levels that ask for too much, under the game's own limits. The simulation's tests try each
//! kind of call under smaller ones.

use serde_json::{Value, json};
use voxcade_harness::{Ran, Sandbox};

use crate::rig::under;

/// Plays a second of a game in 2 GiB of address space.
fn play(definitions: &Value, update: &str) -> Ran {
    let sandbox = Sandbox::default();
    sandbox.write("game.json", definitions.to_string());
    sandbox.write("rules.luau", format!("return {{ update = function() {update} end }}"));
    sandbox.run("voxbake build -o game.vxpack").ok();
    under(&sandbox, "prlimit --as=2147483648", "voxcade sim --pack game.vxpack --ticks 60")
}

#[test]
fn an_endless_loop_of_long_signals_gets_the_memory_error() {
    let game = json!({"levels": {"test": {"script": "rules"}}});
    play(&game, "local name = string.rep('x', 1e6) while true do world.signal(name) end")
        .fails(1, &["script rules:1", "not enough memory"]);
}

#[test]
fn an_endless_loop_of_large_spawns_gets_the_step_limit() {
    let children = vec![json!({"prefab": "part"}); 1000];
    let game = json!({
        "prefabs": {"part": {}, "whole": {"children": children}},
        "levels": {"test": {"script": "rules"}},
    });
    play(&game, "while true do world.destroy(world.spawn('whole')) end")
        .fails(1, &["script rules:1", "steps of work"]);
}

#[test]
fn a_game_of_many_huge_levels_plays() {
    let events = vec![json!({"prefab": "part", "count": 100_000, "interval": 1}); 40];
    let mut game = json!({"prefabs": {"part": {}}, "levels": {"first": {"order": 0, "script": "rules"}}});
    for index in 0..100 {
        game["levels"][format!("other{index}")] = json!({"events": events});
    }
    let said = play(&game, "").ok().stdout;
    assert!(said.contains("tick 60"), "{said}");
}
