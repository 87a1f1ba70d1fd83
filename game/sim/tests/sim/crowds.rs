//! Tens of thousands of entities at once. Work that grows with their square would never end here.

use voxcade_sim::autopilot;

use crate::rig::{play, play_with};

#[test]
fn the_broad_phase_finds_exactly_the_pairs_that_touch_despite_a_stray() {
    let mut play = play(
        r#"{"prefab": "target", "position": [900000, 0, 900000]},
      {"prefab": "target", "count": 20000, "offset": [2, 0, 1]},
      {"count": 20000, "position": [0.25, 0, 0], "offset": [1, 0, 0.5], "components": [{"type": "Projectile"}]}"#,
    );
    play.to(2);
    let hurt: Vec<_> = play
        .entities
        .tables
        .health
        .iter()
        .filter(|(_, health)| health.health == 2.0)
        .map(|(id, _)| play.entities.position(id).z)
        .collect();
    assert!(hurt.into_iter().eq((0..10_000).map(|z| z as f32)));
    assert_eq!(play.entities.tables.projectile.ids().len(), 10_000);
}

#[test]
fn a_heap_of_enemies_that_ram_home_signal_and_hang_from_joints_keeps_running() {
    let mut play = play_with(
        r#""prefabs": {"pest": {"extends": "target", "components": [
             {"type": "Projectile", "colliderMask": 2}, {"type": "Homing", "colliderMask": 2}, {"type": "Joint", "anchor": "late"},
             {"type": "StateMachine", "states": [
               {"name": "a", "signal": "go", "transitions": [{"to": "b", "signal": "go", "lostParts": ["late"]}]}, {"name": "b"}]}]}}"#,
        r#"{"prefab": "ship", "position": [9, 0, 9]}, {"prefab": "pest", "name": "pest", "count": 50000}, {"time": 9, "name": "late", "prefab": "dot"}"#,
    );
    play.to(3);
    assert_eq!(
        play.entities
            .tables
            .state_machine
            .iter()
            .filter(|(_, machine)| machine.current.as_deref() == Some("b"))
            .count(),
        50_000
    );
}

#[test]
fn a_huge_formation_fires_is_aimed_at_and_survives_a_bomb() {
    let rows = [r#""target""#; 150].join(",");
    let mut play = play(&format!(
        r#"{{"prefab": "ship", "position": [0, 0, 11]}},
      {{"components": [{{"type": "Formation", "rows": [{rows}], "columns": 256, "spacing": [0.1, 0.1], "fireInterval": 0.01}}]}},
      {{"components": [{{"type": "Projectile", "radius": 50, "hits": 0}}]}}"#
    ));
    for _ in 0..3 {
        play.hold(autopilot(&play), 1);
    }
    assert_eq!(
        play.entities.tables.health.iter().filter(|(_, health)| health.health == 2.0).count(),
        150 * 256
    );
}

#[test]
fn a_heap_of_shots_takes_a_heap_of_targets_in_order() {
    let mut play = play(
        r#"{"prefab": "target", "count": 50000}, {"count": 90001, "components": [{"type": "Projectile"}]}"#,
    );
    play.to(1);
    let mut left: Vec<_> =
        play.entities.tables.health.iter().map(|(id, health)| (id.index, health.health)).collect();
    left.sort_by_key(|(index, _)| *index);
    assert_eq!((left.len(), left[0], left[1]), (20_000, (30_000, 2.0), (30_001, 3.0)));
}
