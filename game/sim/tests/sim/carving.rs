//! Voxel destruction.

use std::collections::BTreeMap;

use voxcade_sim::{Cause, Cue, Scatter, View};

use crate::art::{BLUE, GREEN, RED};
use crate::rig::{Play, play, play_with};

/// A destructible `mesh` at the origin, called `it`, and more events.
#[track_caller]
fn destructible(mesh: &str, settings: &str, events: &str) -> Play {
    play(&format!(
        r#"{{"name": "it", "components": [
        {{"type": "MeshRenderer", "mesh": "{mesh}"}}, {{"type": "TargetHandler"}}, {{"type": "Destructible" {settings}}}]}}, {events}"#
    ))
}

/// How many voxels of each colour have left in one way.
pub fn debris(play: &Play, wanted: Scatter) -> BTreeMap<[u8; 4], usize> {
    let mut counts = BTreeMap::new();
    for cue in &play.cues {
        if let Cue::Debris { voxels, scatter, .. } = cue
            && *scatter == wanted
        {
            voxels.iter().for_each(|(_, swatch)| *counts.entry(swatch.color).or_default() += 1);
        }
    }
    counts
}

pub fn colors(play: &Play, scatter: Scatter) -> Vec<[u8; 4]> {
    debris(play, scatter).into_keys().collect()
}

#[test]
fn shots_dig_a_hole_that_later_shots_pass_through() {
    let mut play = destructible(
        "wall",
        r#", "support": "ground""#,
        r#"
      {"name": "behind", "prefab": "target", "position": [0, 0, -5], "components": [{"type": "Health", "maxHealth": 99}]},
      {"prefab": "bolt", "position": [0, 0, 3], "count": 10, "interval": 0.5},
      {"time": 5, "prefab": "bolt", "position": [1.5, 0, 3]}"#,
    );
    assert_eq!((play.to(30).health("behind"), colors(&play, Scatter::Chips)), (99.0, vec![RED]));
    let hurt = play.to(240).health("behind");
    let dug = debris(&play, Scatter::Chips);
    assert!(hurt < 99.0 && dug[&GREEN] > 0 && dug.values().sum::<usize>() < 128, "{hurt} {dug:?}");
    assert_eq!((play.to(300).health("behind"), debris(&play, Scatter::Chips)), (hurt - 2.0, dug));
    assert_eq!(play.to(330).count("bolt"), 0, "beside the hole, the wall still stops shots");
}

#[test]
fn shots_meet_the_voxels_of_a_turned_and_scaled_model_and_damage_only_that_instance() {
    let mut play = destructible(
        "wall",
        "",
        r#"
      {"target": "it", "rotation": [0, 180, 0], "components": [{"type": "Transform", "scale": 2}]},
      {"position": [0, 0, -9], "components": [{"type": "MeshRenderer", "mesh": "wall"}, {"type": "Destructible"}]},
      {"prefab": "bolt", "position": [3.5, 0, 3], "count": 2, "offset": [0.8, 0, 0]}"#,
    );
    assert_eq!((play.to(30).count("bolt"), colors(&play, Scatter::Chips)), (1, vec![GREEN]));
    let mut view = View::default();
    view.capture(&play);
    assert_eq!(view.models.iter().map(|model| model.carved.is_empty()).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_piece_that_is_cut_loose_falls_unless_it_is_the_largest_or_on_the_ground() {
    let cut = r#"{"prefab": "bolt", "position": [0, 0, 3]}"#;
    let mut largest = destructible("signpost", "", cut);
    assert_eq!(
        (colors(largest.to(30), Scatter::Fall), debris(&largest, Scatter::Fall)[&RED]),
        (vec![GREEN, RED], 16)
    );
    let mut ground = destructible("signpost", r#", "support": "ground""#, cut);
    assert_eq!(
        (colors(ground.to(30), Scatter::Fall), debris(&ground, Scatter::Fall)[&BLUE]),
        (vec![BLUE, GREEN], 128)
    );
    assert_eq!([colors(&largest, Scatter::Chips), colors(&ground, Scatter::Chips)], [[GREEN]; 2]);
}

#[test]
fn a_model_that_collapses_bursts_into_exactly_the_voxels_that_it_had_left() {
    let mut play = destructible(
        "wall",
        r#", "collapse": 0.8, "softness": 2"#,
        r#"
      {"prefab": "bolt", "position": [-1.8, 0, 3], "count": 8, "offset": [0.5, 0, 0], "interval": 0.5}"#,
    );
    assert_eq!([play.to(30).has("it"), play.to(240).has("it")], [true, false]);
    let all = [Scatter::Chips, Scatter::Fall, Scatter::Burst].map(|scatter| debris(&play, scatter));
    assert_eq!(
        [RED, GREEN].map(|color| all.iter().filter_map(|counts| counts.get(&color)).sum::<usize>()),
        [256, 256]
    );
    assert!(all[2].values().sum::<usize>() <= 409);
}

const BOSS: &str = r#""prefabs": {"boss": {
  "children": [{"name": "turret", "attach": "gun", "components": [{"type": "Score", "points": 7}]}],
  "components": [
    {"type": "MeshRenderer", "mesh": "boss"}, {"type": "TargetHandler"}, {"type": "Destructible", "partCollapse": 0.9},
    {"type": "StateMachine", "states": [{"name": "whole", "transitions": [{"to": "lame", "lostParts": ["wing"]}]}, {"name": "lame"}]}]}}"#;

#[test]
fn a_worn_part_breaks_off_whole_and_the_state_machine_knows() {
    let mut play = play_with(
        BOSS,
        r#"{"name": "boss", "prefab": "boss"}, {"time": 1, "prefab": "bolt", "position": [2.9, 0, 3]}"#,
    );
    assert_eq!(play.to(60).state("boss"), "whole");
    assert_eq!(play.to(90).state("boss"), "lame");
    assert_eq!(colors(&play, Scatter::Fall), [GREEN]);
    assert_eq!(debris(&play, Scatter::Fall)[&GREEN] + debris(&play, Scatter::Chips)[&GREEN], 64);
    assert!(play.has("turret"));
}

#[test]
fn a_child_is_destroyed_with_the_voxels_that_hold_it() {
    let mut play = play_with(
        BOSS,
        r#"{"name": "boss", "prefab": "boss"},
      {"prefab": "bolt", "position": [-0.5, 0, 3], "components": [{"type": "Projectile", "carve": 3.5}]}"#,
    );
    assert_eq!((play.to(30).has("turret"), play.progress.score, play.state("boss")), (false, 7, "whole"));
}

#[test]
fn an_invulnerable_model_stops_shots_and_loses_nothing() {
    let mut play = destructible(
        "wall",
        "",
        r#"
      {"target": "it", "components": [{"type": "Health", "invulnerable": true}]}, {"prefab": "bolt", "position": [1.5, 0, 3]}"#,
    );
    assert_eq!((play.to(30).count("bolt"), play.cues.len()), (0, 0));
}

#[test]
fn a_collapse_is_told_with_the_health_that_was_left() {
    let mut play = destructible(
        "wall",
        r#", "collapse": 0.8, "softness": 2}, {"type": "Health", "maxHealth": 100"#,
        r#"{"prefab": "bolt", "position": [-1.8, 0, 3], "count": 8, "offset": [0.5, 0, 0], "interval": 0.5}"#,
    );
    let wall = play.to(1).id("it");
    let mut health = 0.0;
    while play.has("it") {
        health = play.health("it");
        play.hold(Default::default(), 1);
    }
    let cause = Cause::Collapsed { limit: 0.8, health: Some(health / 100.0) };
    assert!(health > 90.0 && play.journal().ended.contains(&(wall, cause)));
    assert!(cause.to_string().starts_with(&format!("collapsed at {health}% health: 80% of its voxels")));
}
