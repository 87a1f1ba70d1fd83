//! A game's own actions and axes.

use glam::Vec2;
use voxcade_defs::Difficulty;
use voxcade_sim::{Input, Playback, Recorder, Replay};

use crate::rig::{Play, STOCK, bake_with, rounded};

const JUMP: u32 = 8;
const CHARGE: u32 = 16;

const GAME: &str = r#"{
  "game": {"actions": [{"name": "jump"}, {"name": "fire"}, {"name": "charge"}], "axes": [{"name": "aim"}, {"name": "move"}]},
  "patterns": {"gun": {"steps": [{"fire": "dot", "speed": 10}]}},
  "levels": {"test": {"clearWhenEmpty": false, "events": [{"prefab": "ship", "name": "me", "components": [
    {"type": "PlayerControl", "aim": "aim"},
    {"type": "Weapon", "pattern": "gun", "trigger": "player", "action": "charge"},
    {"type": "Script", "script": "reader"},
    {"type": "StateMachine", "states": [
      {"name": "still", "transitions": [{"to": "up", "pressed": "jump"}, {"to": "walking", "held": "move"}]},
      {"name": "walking", "transitions": [{"to": "still", "notHeld": "move"}]},
      {"name": "up", "transitions": [{"to": "still"}]}]}]}]}}
}"#;

const READER: &str = r#"return { update = function(self)
    if world.held("jump") then print(world.pressed("jump"), world.held("aim"), world.axis("aim").x) end
end }"#;

fn start(script: &str) -> Play {
    Play::new(&bake_with(&[STOCK, GAME], &[("reader", script)]), 1, Difficulty::Normal)
}

fn aiming(way: Vec2, buttons: u32) -> Input {
    let mut input = Input::new(0.0, 0.0, buttons);
    input.players[0].push(1, way);
    input
}

#[test]
fn a_player_faces_its_aim_and_fires_by_its_own_action() {
    let mut play = start(READER);
    assert_eq!(play.hold(aiming(Vec2::X, Input::FIRE), 5).count("dot"), 0);
    play.hold(aiming(Vec2::ZERO, CHARGE), 1);
    assert_eq!((rounded(play.velocity(play.all("dot")[0])), play.at("me")), ([10.0, 0.0, 0.0], [0.0; 3]));
}

#[test]
fn states_and_scripts_read_actions_and_axes() {
    let mut play = start(READER);
    assert_eq!(play.hold(Input::new(1.0, 0.0, 0), 3).state("me"), "walking");
    assert_eq!(play.to(5).state("me"), "still");
    let states = [(); 3].map(|()| play.hold(aiming(Vec2::NEG_X, JUMP), 1).state("me").to_owned());
    assert_eq!(states, ["up", "still", "still"]);
    assert_eq!(play.printed(), ["true true -1", "false true -1", "false true -1"]);
}

#[test]
fn a_script_that_asks_for_an_unknown_action_is_told_the_known_ones() {
    let mut play = start(r#"local name = "ju" .. "pm" return { update = function() world.held(name) end }"#);
    let fault = play.world.step(Input::default()).unwrap_err();
    assert!(
        fault.0.contains("no action or axis named `jupm`; it has jump, fire, charge, aim, move"),
        "{fault}"
    );
}

#[test]
fn a_replay_holds_every_axis_and_action() {
    let mut play = start(READER);
    let mut recorder = Recorder::new(&play, 0);
    let inputs = [Input::new(1.0, 0.0, 1), aiming(Vec2::Y, CHARGE), Input::new(0.0, -1.0, 1 << 20)];
    for input in inputs.into_iter().flat_map(|input| [input; 70]) {
        recorder.record(input, play.hold(input, 1));
    }
    let mut playback =
        Playback::new(Replay::read(&recorder.finish(&play)).unwrap(), play.content().clone()).unwrap();
    while playback.step().unwrap() {}
    assert_eq!((playback.position(), playback.world().state_hash()), (210, play.state_hash()));
}
