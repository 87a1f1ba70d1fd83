//! State machines, and each condition of a transition.

use crate::rig::{Play, play, play_with};

/// The tick at which a boss takes a transition with `conditions`, among more events.
#[track_caller]
fn taken_at(conditions: &str, events: &str) -> Option<u32> {
    let tables = format!(
        r#""paths": {{"line": {{"points": [[0, 0, 0], [0, 0, -3.01]]}}}},
      "prefabs": {{"boss": {{"extends": "target", "children": [{{"name": "pod", "prefab": "target", "position": [-8, 0, 0]}}],
        "components": [{{"type": "StateMachine", "states": [{{"name": "a", "transitions": [{{"to": "b", {conditions}}}]}}, {{"name": "b"}}]}}]}}}}"#
    );
    let mut play =
        play_with(&tables, &format!(r#"{{"name": "boss", "prefab": "boss"}}, {events} {{"time": 600}}"#));
    (1..300).find(|&tick| play.to(tick).state("boss") == "b")
}

#[test]
fn after_a_time() {
    assert_eq!(taken_at(r#""after": 0.5"#, ""), Some(31));
}

#[test]
fn on_health() {
    let hits = r#"{"components": [{"type": "Projectile"}], "count": 2, "interval": 1},"#;
    assert_eq!(taken_at(r#""healthBelow": 0.5"#, hits), Some(62));
    assert_eq!(taken_at(r#""healthBelow": 0.3"#, hits), None);
}

#[test]
fn on_a_players_distance() {
    let ship = r#"{"name": "me", "prefab": "ship", "position": [0, 0, 6]},
                  {"time": 1, "target": "me", "position": [3, 0, 3]}, {"time": 2, "target": "me", "position": [6, 0, 6]},"#;
    assert_eq!(taken_at(r#""playerWithin": 5"#, ship), Some(61));
    assert_eq!(taken_at(r#""playerBeyond": 7"#, ship), Some(121));
    assert_eq!(taken_at(r#""playerWithin": 5"#, ""), None);
}

#[test]
fn on_losing_its_own_child() {
    let events = r#"{"prefab": "boss", "position": [0, 0, -6]},
                    {"time": 1, "position": [-8, 0, 0], "components": [{"type": "Projectile", "damage": 3}]},"#;
    assert_eq!(taken_at(r#""lostParts": ["pod"]"#, events), Some(62));
}

#[test]
fn on_a_signal_from_an_event_or_a_destruction() {
    assert_eq!(
        taken_at(r#""signal": "go""#, r#"{"time": 1, "signal": "stay"}, {"time": 2, "signal": "go"},"#),
        Some(121)
    );
    let aimed =
        r#"{"time": 1, "signal": "go", "target": "pod"}, {"time": 2, "signal": "go", "target": "boss"},"#;
    assert_eq!(taken_at(r#""signal": "go""#, aimed), Some(121));
    let death = r#"{"target": "pod", "components": [{"type": "TargetHandler", "destroySignal": "go"}]},
                   {"time": 1, "position": [-8, 0, 0], "components": [{"type": "Projectile", "damage": 3}]},"#;
    assert_eq!(taken_at(r#""signal": "go""#, death), Some(62));
}

#[test]
fn at_the_end_of_a_path() {
    let path = r#"{"target": "boss", "components": [{"type": "PathFollower", "path": "line", "speed": 3}]},"#;
    assert_eq!(taken_at(r#""pathEnded": true"#, path), Some(62));
}

#[test]
fn only_when_all_conditions_hold_together() {
    let signals = r#"{"time": 0.5, "signal": "go"}, {"time": 2, "signal": "go"},"#;
    assert_eq!(taken_at(r#""signal": "go", "after": 1"#, signals), Some(121));
}

#[test]
fn a_states_signal_reaches_earlier_and_later_machines_in_the_same_tick() {
    let mut play = play_with(
        r#""prefabs": {"ear": {"components": [{"type": "StateMachine", "states": [
             {"name": "a", "transitions": [{"to": "b", "signal": "go"}]}, {"name": "b"}]}]}}"#,
        r#"{"name": "earlier", "prefab": "ear"},
           {"components": [{"type": "StateMachine", "states": [{"name": "a", "transitions": [{"to": "b", "after": 1}]}, {"name": "b", "signal": "go"}]}]},
           {"name": "later", "prefab": "ear"}"#,
    );
    assert_eq!([play.to(61).state("earlier").to_owned(), play.state("later").to_owned()], ["a", "a"]);
    assert_eq!([play.to(62).state("earlier").to_owned(), play.state("later").to_owned()], ["b", "b"]);
}

#[test]
fn a_state_switches_movement_weapon_and_model_and_puts_them_back() {
    let mut play = play_with(
        r#""patterns": {"one": {"steps": [{"fire": "dot"}]}}"#,
        r#"{"name": "it", "components": [
             {"type": "MeshRenderer", "mesh": "wall"}, {"type": "LinearVelocity", "velocity": [2, 0, 0]},
             {"type": "StateMachine", "states": [
               {"name": "angry", "remove": ["LinearVelocity"], "spawn": [{"prefab": "target"}], "sound": "bang",
                "components": [{"type": "MeshRenderer", "mesh": "boss"}, {"type": "Weapon", "pattern": "one", "cooldown": 0.25}],
                "transitions": [{"to": "calm", "after": 1}]},
               {"name": "calm"}]}]}"#,
    );
    let look = |play: &Play| {
        (
            play.entities.tables.mesh_renderer.get(play.id("it")).unwrap().mesh.to_string(),
            play.at("it")[0],
            play.count("dot"),
        )
    };
    assert_eq!(look(play.to(60)), ("boss".to_owned(), 0.0, 4));
    assert_eq!(look(play.to(120)), ("wall".to_owned(), 2.0, 4));
    assert_eq!((play.count("target"), play.sounds()), (1, vec!["bang"]));
}

#[test]
fn a_transition_from_every_state_comes_first_and_is_taken_once() {
    let mut play = play(
        r#"{"name": "it", "components": [{"type": "StateMachine", "transitions": [{"to": "c", "after": 0.5}], "states": [
      {"name": "a", "transitions": [{"to": "b", "after": 0.5}]}, {"name": "b"}, {"name": "c", "transitions": [{"to": "a", "after": 0.5}]}]}]}"#,
    );
    assert_eq!(
        [30, 31, 61, 91, 200].map(|tick| play.to(tick).state("it").to_owned()),
        ["a", "c", "a", "b", "b"]
    );
}
