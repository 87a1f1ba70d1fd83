//! Shots, targets, health and score.

use voxcade_sim::Cue;

use crate::rig::{play, play_with, rounded};

#[test]
fn health_falls_with_each_hit_until_the_entity_is_destroyed() {
    let mut play = play(
        r#"
      {"name": "soft", "prefab": "target"},
      {"name": "hard", "prefab": "target", "position": [5, 0, 0], "components": [{"type": "Health", "health": 2, "invulnerable": true}]},
      {"prefab": "bolt", "position": [0, 0, 3], "count": 2, "interval": 1, "components": [{"type": "Projectile", "damage": 1.5}]},
      {"prefab": "bolt", "position": [5, 0, 3]}"#,
    );
    play.to(30);
    assert_eq!((play.health("soft"), play.health("hard"), play.count("bolt")), (1.5, 2.0, 0));
    assert!(!play.to(90).has("soft"));
}

#[test]
fn a_target_handler_spawns_sounds_and_shakes_on_a_hit_and_on_destruction() {
    let mut play = play_with(
        r#""prefabs": {"wreck": {}}"#,
        r#"{"prefab": "target", "components": [{"type": "Health", "maxHealth": 2}, {"type": "TargetHandler", "radius": 1,
             "hitSound": "ping", "destroySound": "bang", "shake": 0.5,
             "onHit": [{"prefab": "dot", "spawnCount": 20, "bulletVelocityFactor": [-0.1, -0.2],
                        "minRandomVelocityRange": [1, 0, 0], "maxRandomVelocityRange": [2, 0, 0]}],
             "onDestroy": [{"prefab": "wreck", "offset": [0, 1, 0]}, {"prefab": "wreck", "chance": 0}]}]},
           {"prefab": "bolt", "position": [0, 0, 3], "count": 2, "interval": 1}"#,
    );
    let sparks = play.to(4).all("dot");
    assert_eq!((sparks.len(), rounded(play.entities.position(sparks[0]))), (20, [0.0, 0.0, 1.0]));
    let velocities: Vec<_> = sparks.iter().map(|&id| play.velocity(id)).collect();
    assert!(
        velocities
            .iter()
            .all(|velocity| (1.0..=2.0).contains(&velocity.x) && (3.0..=6.0).contains(&velocity.z))
    );
    assert_ne!(velocities[0], velocities[1]);
    let wrecks: Vec<_> =
        play.to(90).all("wreck").into_iter().map(|id| rounded(play.entities.position(id))).collect();
    assert_eq!((wrecks, play.sounds()), (vec![[0.0, 1.0, 0.0]], vec!["ping", "bang"]));
    assert!(play.cues.iter().any(|cue| matches!(cue, Cue::Shake(0.5))));
}

#[test]
fn a_part_passes_a_share_of_its_damage_to_its_parent() {
    let mut play = play_with(
        r#""prefabs": {"boss": {"extends": "target", "children": [{"name": "part", "prefab": "target", "position": [4, 0, 0],
             "components": [{"type": "TargetHandler", "parentDamage": 0.5}]}]}}"#,
        r#"{"name": "boss", "prefab": "boss"}, {"prefab": "bolt", "position": [4, 0, 3]}"#,
    );
    assert_eq!([play.to(30).health("part"), play.health("boss")], [2.0, 2.5]);
}

#[test]
fn a_projectile_hits_only_its_layers_nearest_first_and_as_often_as_it_may() {
    let mut play = play(
        r#"
      {"name": "far", "prefab": "target", "position": [0, 0, -4]},
      {"name": "second", "prefab": "target", "position": [0, 0, -2], "components": [{"type": "TargetHandler", "colliderMask": 5}]},
      {"name": "first", "prefab": "target"},
      {"name": "other", "prefab": "target", "position": [0, 0, 2], "components": [{"type": "TargetHandler", "colliderMask": 4}]},
      {"prefab": "bolt", "position": [0, 0, 25], "components": [
        {"type": "Projectile", "hits": 2}, {"type": "LinearVelocity", "velocity": [0, 0, -1200]}]}"#,
    );
    play.to(5);
    assert_eq!(["other", "first", "second", "far"].map(|name| play.health(name)), [3.0, 2.0, 2.0, 3.0]);
}

#[test]
fn a_lasting_projectile_hits_again_after_its_interval() {
    let mut play = play(
        r#"{"name": "it", "prefab": "target"}, {"components": [{"type": "Projectile", "hits": 0, "hitInterval": 0.5}]}"#,
    );
    assert_eq!([1, 30, 31].map(|tick| play.to(tick).health("it")), [2.0, 2.0, 1.0]);
}

#[test]
fn nothing_tunnels_however_fast_the_shot_or_the_target() {
    for speed in [100, 3000, 100_000, 1_000_000] {
        let mut play = play(&format!(
            r#"
          {{"name": "thin", "prefab": "target", "components": [{{"type": "TargetHandler", "radius": 0.01}}]}},
          {{"name": "missed", "prefab": "target", "position": [0.7, 0, 1]}},
          {{"name": "voxels", "prefab": "target", "position": [9, 0, 0],
            "components": [{{"type": "MeshRenderer", "mesh": "wall"}}, {{"type": "Destructible"}}]}},
          {{"name": "runner", "prefab": "target", "position": [20, 0, 10.3]}},
          {{"position": [20, 0, 0], "components": [{{"type": "Projectile"}}]}},
          {{"name": "shot", "position": [0, 0, 10.3], "count": 2, "offset": [9, 0, 0], "components": [{{"type": "Projectile"}}]}},
          {{"time": 0.1, "target": "shot", "components": [{{"type": "LinearVelocity", "velocity": [0, 0, -{speed}]}}]}},
          {{"time": 0.1, "target": "runner", "components": [{{"type": "LinearVelocity", "velocity": [0, 0, -{speed}]}}]}}"#
        ));
        play.to(20);
        assert_eq!(
            ["thin", "voxels", "runner", "missed"].map(|name| play.health(name)),
            [2.0, 2.0, 2.0, 3.0],
            "at {speed}"
        );
    }
}

#[test]
fn a_score_is_multiplied_by_the_chain_until_that_breaks() {
    let mut play = play_with(
        r#""game": {"chainTime": 1, "chainStep": 2, "maxMultiplier": 2},
           "prefabs": {"prize": {"components": [{"type": "Health"}, {"type": "TargetHandler"}, {"type": "Score", "points": 10}]}}"#,
        r#"{"components": [{"type": "Projectile", "hits": 0}]},
           {"prefab": "prize", "count": 5, "interval": 0.5},
           {"time": 2.5, "prefab": "prize", "components": [{"type": "Score", "points": 1, "chain": false}]},
           {"time": 4, "prefab": "prize"}"#,
    );
    assert_eq!(
        [1, 31, 61, 91, 121, 151, 241].map(|tick| play.to(tick).progress.score),
        [10, 20, 40, 60, 80, 81, 91]
    );
}
