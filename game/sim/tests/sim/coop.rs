//! Several players at once.

use std::sync::Arc;

use glam::Vec2;
use voxcade_defs::Name;
use voxcade_sim::{Content, Input, Outcome, Playback, Recorder, Replay, Save, Setup, World, autopilot};

use crate::rig::{EVERYTHING, Play, STOCK, bake, bake_with, rounded};

const GAME: &str = r#"{
  "game": {"coop": {"spacing": 4, "bossToughness": 0.5, "reviveTime": 1, "beacon": "dot",
    "players": [{}, {"children": [{"name": "badge"}]}]}},
  "prefabs": {"gunner": {"extends": "ship", "components": [
    {"type": "PlayerControl", "lives": 1, "safeTime": 0}, {"type": "Weapon", "pattern": "gun", "trigger": "player"}]}},
  "patterns": {"gun": {"steps": [{"fire": "bolt", "speed": 0}]}, "aimed": {"steps": [{"fire": "dot", "aim": "player"}]}}
}"#;

fn start(content: &Arc<Content>, players: usize) -> Play {
    let setup =
        Setup { level: "test".into(), partners: vec![Name::default(); players - 1], ..Setup::default() };
    Play { world: World::new(content.clone(), &setup).unwrap(), cues: Vec::new() }
}

fn level(events: &str) -> String {
    format!(
        r#"{{"levels": {{"test": {{"clearWhenEmpty": false, "events": [{{"prefab": "gunner"}} {events}]}}}}}}"#
    )
}

fn together(players: usize, events: &str) -> Play {
    start(&bake(&[STOCK, GAME, &level(events)]), players)
}

/// One player, counted from 0, moves across and holds buttons.
fn only(player: usize, across: f32, buttons: u32) -> Input {
    let mut input = Input::default();
    input.players[player].push(0, Vec2::X * across);
    input.players[player].buttons = buttons;
    input
}

fn places(play: &Play) -> Vec<f32> {
    play.standings().map(|standing| rounded(play.entities.position(standing.entity))[0]).collect()
}

fn lives(play: &Play) -> Vec<u32> {
    play.standings().map(|standing| standing.lives).collect()
}

#[test]
fn each_player_gets_a_ship_and_moves_only_that() {
    let mut play = together(3, "");
    assert_eq!(places(play.to(1)), [-4.0, 0.0, 4.0]);
    assert_eq!(places(play.hold(only(1, 1.0, 0), 30)), [-4.0, 3.0, 4.0]);
    assert_eq!(play.at("badge"), [3.0, 0.0, 0.0]);
    assert!(!together(1, "").to(1).has("badge"));
}

#[test]
fn a_level_can_place_each_player_itself() {
    let second = r#", {"prefab": "gunner", "position": [9, 0, 0], "components": [{"type": "PlayerControl", "player": 2}]}"#;
    assert_eq!(places(together(2, second).to(1)), [0.0, 9.0]);
    assert_eq!(together(1, second).to(1).count("gunner"), 1);
}

#[test]
fn points_go_to_whoever_earned_them_and_are_carried_on_with_the_lives() {
    let mut play = together(
        2,
        r#", {"position": [2, 0, -3], "components": [{"type": "Health"}, {"type": "TargetHandler"}, {"type": "Score", "points": 70}]},
             {"position": [-2, 0, 0], "components": [{"type": "Pickup"}, {"type": "Score", "points": 5}]},
             {"time": 0.5, "prefab": "sting", "position": [2, 0, 0]}"#,
    );
    play.hold(only(1, 0.0, Input::FIRE), 40);
    assert_eq!(Vec::from_iter(play.standings().map(|standing| standing.score)), [5, 70]);
    assert_eq!(
        (play.progress.score, lives(&play), play.progress.outcome),
        (75, vec![1, 0], Outcome::Running)
    );

    let setup = Setup { carried: play.carry(), ..play.progress.setup() };
    play.world = World::new(play.content().clone(), &setup).unwrap();
    assert_eq!((play.to(1).standing(1).score, lives(&play)), (70, vec![1, 1]));
}

#[test]
fn a_partner_who_stays_near_revives_and_the_level_is_lost_only_with_both() {
    let mut play = together(
        2,
        r#", {"time": 0.1, "prefab": "sting", "position": [2, 0, 0]},
             {"time": 5, "components": [{"type": "Projectile", "colliderMask": 2, "radius": 9, "hits": 0}]}"#,
    );
    assert_eq!((lives(play.to(100)), play.count("dot")), (vec![1, 0], 1));
    assert_eq!(lives(play.hold(only(0, 1.0, 0), 20).to(170)), [1, 0]);
    assert_eq!((lives(play.to(180)), play.count("dot"), places(&play)), (vec![1, 1], 0, vec![0.0, 2.0]));
    assert_eq!(play.to(302).progress.outcome, Outcome::Lost);
}

#[test]
fn a_boss_is_tougher_for_each_player_and_other_enemies_are_not() {
    let events = r#", {"name": "boss", "prefab": "target", "position": [9, 0, -5], "components": [{"type": "HealthBar"}]},
        {"name": "minion", "prefab": "target", "position": [12, 0, -5]},
        {"prefab": "bolt", "position": [9, 0, -3], "count": 2, "offset": [3, 0, 0]}"#;
    let left = |players| ["boss", "minion"].map(|name| together(players, events).to(10).health(name));
    assert_eq!([1, 3].map(left), [[2.0, 2.0], [2.5, 2.0]]);
}

#[test]
fn enemies_aim_at_the_nearest_or_at_each_in_turn() {
    let shooter =
        level(r#", {"position": [1, 0, -9], "components": [{"type": "Weapon", "pattern": "aimed"}]}"#);
    let shots_to_the_left = |game: &str| {
        let mut play = start(&bake(&[STOCK, game, &shooter]), 2);
        play.to(600);
        play.all("dot").into_iter().filter(|&shot| play.velocity(shot).x < 0.0).count()
    };
    assert_eq!(shots_to_the_left(GAME), 0);
    assert!(
        (4..=6).contains(&shots_to_the_left(
            &GAME.replace(r#""spacing""#, r#""targeting": "turns", "spacing""#)
        ))
    );
}

#[test]
fn scripts_know_the_players_and_share_points_among_them() {
    let script = r#"return { update = function(self)
        world.addScore(7)
        world.addScore(100, 2)
        for _, player in world.players() do
            print(player.number, world.playerOf(player.entity), player.score, world.input(player.number).fire)
        end
    end }"#;
    let events = level(r#", {"components": [{"type": "Script", "script": "count"}]}"#);
    let mut play = start(&bake_with(&[STOCK, GAME, &events], &[("count", script)]), 2);
    assert_eq!(play.hold(only(1, 0.0, Input::FIRE), 1).printed(), ["1 1 3 false", "2 2 104 true"]);
}

#[test]
fn four_pilots_are_exact_in_a_replay_and_in_saves() {
    let mut world = start(&EVERYTHING, 4).world;
    let mut recorder = Recorder::new(&world, 0);
    let mut resumed = world.clone();
    for tick in 0..400 {
        if tick % 25 == 0 {
            resumed = Save::read(&Save::write(&resumed, None, 0)).unwrap().resume(&EVERYTHING).unwrap().0;
        }
        let input = autopilot(&world);
        world.step(input).unwrap();
        resumed.step(input).unwrap();
        recorder.record(input, &world);
    }
    assert!(world.standings().filter(|standing| standing.score > 0).count() > 1);
    let replay = Replay::read(&recorder.finish(&world)).unwrap();
    assert_eq!(replay.header.players, 4);
    let mut playback = Playback::new(replay, EVERYTHING.clone()).unwrap();
    while playback.step().unwrap() {}
    assert_eq!([playback.world(), &resumed].map(World::state_hash), [world.state_hash(); 2]);
}
