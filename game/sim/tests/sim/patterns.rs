//! Weapons, each verb and aim of a pattern, and difficulty.

use voxcade_defs::Difficulty;
use voxcade_sim::Input;

use crate::rig::{Play, play_with, rounded};

/// A gun at the origin that faces left and runs `steps` once, with a player below it and to the right.
#[track_caller]
fn gun(steps: &str, more_patterns: &str) -> Play {
    play_with(
        &format!(r#""patterns": {{{more_patterns} "main": {{"steps": [{steps}]}}}}"#),
        r#"{"prefab": "ship", "position": [5, 0, 5]},
           {"name": "gun", "rotation": [0, 90, 0], "components": [{"type": "Weapon", "pattern": "main", "trigger": "once"}]}"#,
    )
}

/// The course of each shot, in whole degrees anticlockwise from up the screen.
fn angles(play: &Play) -> Vec<i32> {
    let velocities = play.all("dot").into_iter().map(|id| play.velocity(id));
    velocities
        .map(|velocity| ((-velocity.x).atan2(-velocity.z).to_degrees().round() as i32).rem_euclid(360))
        .collect()
}

fn first_velocity(play: &Play) -> [f32; 3] {
    rounded(play.velocity(play.all("dot")[0]))
}

#[test]
fn each_aim_measures_from_its_own_direction() {
    let mut play = gun(
        r#"{"fire": "dot", "angle": 10}, {"fire": "dot", "aim": "player"}, {"fire": "dot", "aim": "absolute", "angle": 20},
           {"fire": "dot", "aim": "sequence", "angle": 15}, {"fire": "dot", "aim": "sequence", "angle": 15}"#,
        "",
    );
    assert_eq!(angles(play.to(1)), [100, 225, 20, 35, 50]);
}

#[test]
fn a_volley_is_a_fan_a_ring_a_row_or_scattered() {
    assert_eq!(angles(gun(r#"{"fire": "dot", "count": 3, "spread": 40}"#, "").to(1)), [70, 90, 110]);
    assert_eq!(angles(gun(r#"{"fire": "dot", "count": 4, "spread": 360}"#, "").to(1)), [90, 180, 270, 0]);
    let mut row = gun(r#"{"fire": "dot", "count": 2, "gap": 3, "speed": 2, "sound": "ping"}"#, "");
    let places: Vec<_> =
        row.to(61).all("dot").into_iter().map(|id| rounded(row.entities.position(id))).collect();
    assert_eq!((places, row.sounds()), (vec![[-2.0, 0.0, -1.5], [-2.0, 0.0, 1.5]], vec!["ping"]));
    let scattered = angles(gun(r#"{"repeat": 200, "steps": [{"fire": "dot", "jitter": 5}]}"#, "").to(1));
    assert_eq!((scattered.iter().min(), scattered.iter().max()), (Some(&85), Some(&95)));
}

#[test]
fn waits_and_nested_repeats_keep_time() {
    let mut play = gun(
        r#"{"repeat": 0, "steps": [{"fire": "dot"}]},
           {"repeat": 2, "steps": [{"repeat": 3, "steps": [{"fire": "dot"}, {"wait": 0.1}]}, {"wait": 1}]}"#,
        "",
    );
    let ticks: Vec<_> = (1..300).filter(|&tick| play.count("dot") < play.to(tick).count("dot")).collect();
    assert_eq!(ticks, [1, 7, 13, 79, 85, 91]);
}

#[test]
fn a_shot_turns_at_once_or_over_time() {
    let mut play = gun(
        r#"{"fire": "dot", "pattern": "bend"}"#,
        r#""bend": {"steps": [{"turn": 30}, {"turn": -60, "over": 1}]},"#,
    );
    assert_eq!([2, 32, 62, 100].map(|tick| angles(play.to(tick))[0]), [120, 90, 60, 60]);
}

#[test]
fn a_shot_accelerates_at_once_or_over_time_and_never_backwards() {
    let mut play = gun(
        r#"{"fire": "dot", "speed": 2, "pattern": "rush"}"#,
        r#""rush": {"steps": [{"accelerate": 1}, {"accelerate": 4, "over": 1}, {"wait": 2}, {"accelerate": -99}]},"#,
    );
    assert_eq!([2, 32, 100, 130].map(|tick| first_velocity(play.to(tick))[0]), [-3.0, -5.0, -7.0, 0.0]);
}

#[test]
fn a_shot_splits_and_vanishes() {
    let mut play = gun(
        r#"{"fire": "sting", "speed": 6, "pattern": "pop"}"#,
        r#""pop": {"steps": [{"wait": 0.5}, {"split": "dot", "count": 2, "spread": 90}, {"fire": "target"}]},"#,
    );
    assert_eq!([play.to(31).count("sting"), play.to(32).count("sting"), play.count("target")], [1, 0, 0]);
    let mut halves = angles(&play);
    halves.sort();
    assert_eq!(
        (halves, rounded(play.entities.position(play.all("dot")[0]))),
        (vec![45, 135], [-3.1, 0.0, 0.0])
    );
}

#[test]
fn a_weapon_fires_from_its_muzzle_after_its_delay_while_it_is_enabled_and_on_the_field() {
    let mut play = play_with(
        r#""patterns": {"one": {"steps": [{"fire": "dot", "speed": 0}]}},
           "prefabs": {"gun": {"components": [{"type": "MeshRenderer", "mesh": "boss"},
             {"type": "Weapon", "pattern": "one", "delay": 0.5, "cooldown": 1, "muzzle": "gun"}]}}"#,
        r#"{"prefab": "gun"}, {"prefab": "gun", "position": [0, 0, -13]}, {"prefab": "gun", "components": [{"type": "Weapon", "enabled": false}]}"#,
    );
    assert_eq!([29, 30, 89, 90].map(|tick| play.to(tick).count("dot")), [0, 1, 1, 2]);
    assert_eq!(rounded(play.entities.position(play.all("dot")[0])), [-1.5, 0.0, 0.0]);
}

/// On easy, normal and hard, the shots of four seconds and the speed of the first.
fn by_difficulty(pattern: &str, event: &str, input: Input) -> [(usize, f32); 3] {
    let tables = format!(
        r#""game": {{"easy": {{"bulletSpeed": 0.5, "fireRate": 0.5, "bulletCount": 0.5}},
                                     "hard": {{"bulletSpeed": 2, "fireRate": 2, "bulletCount": 2}}}},
        "prefabs": {{"gun": {{"components": [{{"type": "Weapon", "pattern": "fan", "cooldown": 0.5}}]}}, "armed": {{"extends": "ship", "children": [{{"prefab": "gun"}}]}}}},
        "patterns": {{"fan": {{{pattern} "steps": [{{"fire": "dot", "count": 6}}, {{"wait": 0.5}}]}}}}"#
    );
    let content = play_with(&tables, event).content().clone();
    [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(|difficulty| {
        let mut play = Play::new(&content, 1, difficulty);
        let shots = play.hold(input, 240).all("dot");
        (shots.len(), shots.first().map_or(0.0, |&id| play.velocity(id).length()))
    })
}

#[test]
fn difficulty_scales_enemies_but_not_the_player_or_a_pattern_that_opts_out() {
    let idle = Input::default();
    let enemy = r#"{"prefab": "gun"}"#;
    assert_eq!(by_difficulty("", enemy, idle), [(6, 4.0), (24, 8.0), (96, 16.0)]);
    assert_eq!(by_difficulty(r#""scaled": false,"#, enemy, idle), [(24, 8.0); 3]);
    assert_eq!(by_difficulty("", r#"{"prefab": "armed"}"#, idle), [(24, 8.0); 3]);
    let triggered = r#"{"prefab": "gun", "components": [{"type": "Weapon", "trigger": "player"}]}"#;
    assert_eq!(by_difficulty("", triggered, Input::new(0.0, 0.0, Input::FIRE)), [(24, 8.0); 3]);
    assert_eq!(by_difficulty("", triggered, idle), [(0, 0.0); 3]);
}
