//! Components that place and move entities.

use glam::Vec3;
use voxcade_defs::Field;
use voxcade_sim::{Outcome, TICK};

use crate::rig::{Play, play, play_with, rounded};

#[test]
fn linear_velocity_moves_accelerates_and_drags() {
    let mut play = play(
        r#"
      {"name": "steady", "position": [1, 0, 0], "components": [{"type": "LinearVelocity", "velocity": [2, 0, -3]}]},
      {"name": "falling", "components": [{"type": "LinearVelocity", "acceleration": [0, 0, 6]}]},
      {"name": "braking", "components": [{"type": "LinearVelocity", "velocity": [10, 0, 0], "drag": 1}]}"#,
    );
    play.to(60);
    assert_eq!([play.at("steady"), play.at("falling")], [[3.0, 0.0, -3.0], [0.0, 0.0, 3.05]]);
    assert_eq!(rounded(play.velocity(play.id("braking"))), [3.65, 0.0, 0.0]);
}

#[test]
fn angular_velocity_spins_and_keeps_angles_within_half_a_turn() {
    let mut play =
        play(r#"{"name": "top", "components": [{"type": "AngularVelocity", "velocity": [0, 90, 240]}]}"#);
    let top = play.to(60).id("top");
    assert_eq!(rounded(play.entities.tables.transform.get(top).unwrap().rotation), [0.0, 90.0, -120.0]);
}

fn follower(settings: &str) -> Play {
    play_with(
        r#""paths": {"corner": {"points": [[0, 0, 0], [4, 0, 0], [4, 0, 4]], "smooth": false},
                     "curve": {"points": [[0, 0, 0], [4, 0, 0], [4, 0, 4]]}}"#,
        &format!(
            r#"{{"name": "it", "position": [1, 0, 1], "components": [{{"type": "PathFollower", "speed": 4, {settings}}}]}}"#
        ),
    )
}

#[test]
fn a_path_is_followed_at_a_steady_speed_shifted_mirrored_or_in_place() {
    assert_eq!(follower(r#""path": "corner""#).to(90).at("it"), [5.0, 0.0, 3.0]);
    assert_eq!(follower(r#""path": "corner", "mirror": true"#).to(90).at("it"), [-3.0, 0.0, 3.0]);
    assert_eq!(follower(r#""path": "corner", "relative": false"#).to(90).at("it"), [4.0, 0.0, 2.0]);
    let mut facing = follower(r#""path": "corner", "face": true"#);
    let id = facing.to(30).id("it");
    assert_eq!(rounded(facing.entities.pose(id).rotation * Vec3::NEG_Z), [1.0, 0.0, 0.0]);
    let mut smooth = follower(r#""path": "curve""#);
    assert!(smooth.to(40).at("it")[2] < 0.8, "a curve swings wide before the corner");
    assert_eq!(smooth.to(180).at("it"), [5.0, 0.0, 5.0]);
}

#[test]
fn a_path_ends_in_each_way() {
    let ending = |end: &str| follower(&format!(r#""path": "corner", "end": "{end}""#));
    assert_eq!(ending("stop").to(150).at("it"), [5.0, 0.0, 5.0]);
    assert_eq!(ending("loop").to(150).at("it"), [3.0, 0.0, 1.0]);
    assert_eq!(ending("continue").to(150).at("it"), [5.0, 0.0, 7.0]);
    let mut vanishing = ending("destroy");
    assert_eq!([vanishing.to(118).has("it"), vanishing.to(122).has("it")], [true, false]);
}

#[test]
fn homing_turns_at_its_rate_to_the_nearest_target_on_its_layers_and_in_range() {
    let mut play = play_with(
        r#""prefabs": {"missile": {"components": [
             {"type": "Homing", "turnRate": 60}, {"type": "LinearVelocity", "velocity": [0, 0, -1]}]}}"#,
        r#"{"prefab": "target", "position": [-6, 0, 9]}, {"prefab": "target", "position": [9, 0, 0]},
           {"prefab": "target", "position": [-12, 0, 0]}, {"prefab": "ship", "position": [-2, 0, 0]},
           {"prefab": "missile", "name": "keen"},
           {"prefab": "missile", "name": "blind", "components": [{"type": "Homing", "range": 8}]},
           {"prefab": "missile", "name": "hostile", "components": [{"type": "Homing", "colliderMask": 2}]}"#,
    );
    play.to(30);
    let courses = ["keen", "blind", "hostile"].map(|name| rounded(play.velocity(play.id(name))));
    assert_eq!(courses, [[0.5, 0.0, -0.87], [0.0, 0.0, -1.0], [-0.5, 0.0, -0.87]]);
}

#[test]
fn screen_wrap_brings_an_entity_back_without_sweeping_the_field() {
    let mut play = play(
        r#"
      {"name": "bystander", "prefab": "target"},
      {"name": "both", "position": [16, 0, 0], "components": [
        {"type": "ScreenWrap"}, {"type": "Projectile"}, {"type": "LinearVelocity", "velocity": [3, 0, 0]}]},
      {"name": "sides", "position": [0, 0, 12], "components": [
        {"type": "ScreenWrap", "vertical": false}, {"type": "LinearVelocity", "velocity": [0, 0, 3]}]}"#,
    );
    play.to(60);
    assert_eq!([play.at("both"), play.at("sides")], [[-15.0, 0.0, 0.0], [0.0, 0.0, 15.0]]);
    assert_eq!(play.health("bystander"), 3.0);
}

#[test]
fn a_joint_swings_on_its_tether_and_flies_free_when_its_anchor_goes() {
    let mut play = play(
        r#"
      {"name": "hook", "components": [{"type": "AutoDestroy", "lifeTime": 2}]},
      {"name": "mine", "position": [2, 0, 0], "components": [
        {"type": "Joint", "anchor": "hook"}, {"type": "LinearVelocity", "acceleration": [0, 0, 10]}]},
      {"name": "rod", "position": [1, 0, 0], "components": [{"type": "Joint", "anchor": "hook", "rigid": true}]},
      {"name": "rope", "position": [1, 0, 0], "components": [{"type": "Joint", "anchor": "hook"}]}"#,
    );
    let swing: Vec<_> = (1..120).map(|tick| Vec3::from(play.to(tick).at("mine"))).collect();
    assert!(swing.iter().all(|position| position.length() < 2.02));
    assert!(swing.iter().any(|position| position.x < -1.5));
    assert_eq!([play.at("rod"), play.at("rope")], [[2.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
    assert!(play.to(200).at("mine")[2] > 5.0);
}

#[test]
fn each_copy_of_a_chain_hangs_from_its_own_links() {
    let mut play = play_with(
        r#""prefabs": {"chain": {"children": [
             {"name": "first", "detached": true, "position": [0, 0, 5], "components": [{"type": "Joint", "length": 1}]},
             {"prefab": "dot", "detached": true, "position": [0, 0, 9],
              "components": [{"type": "Joint", "anchor": "first", "length": 1}]}]}}"#,
        r#"{"prefab": "chain", "count": 2, "offset": [10, 0, 0]}"#,
    );
    let ends: Vec<_> =
        play.to(3).all("dot").into_iter().map(|id| rounded(play.entities.position(id))).collect();
    assert_eq!(ends, [[0.0, 0.0, 2.0], [10.0, 0.0, 2.0]]);
}

#[test]
fn a_formation_marches_to_the_edge_steps_down_and_turns_back() {
    let mut play = play(
        r#"{"name": "wave", "components": [
      {"type": "Formation", "rows": ["target", "", "target"], "columns": 3, "speed": [7, 20], "drop": 1}]}"#,
    );
    assert_eq!(play.to(60).at("wave"), [7.0, 0.0, 0.0], "an empty row does not speed it up");
    let places: Vec<_> =
        play.all("target").into_iter().map(|id| rounded(play.entities.position(id))).collect();
    assert_eq!(places, [-2.0, 2.0].map(|z| [5.0, 7.0, 9.0].map(|x| [x, 0.0, z])).as_flattened());
    let furthest = (61..=180).map(|tick| play.to(tick).at("wave")[0]).fold(0.0, f32::max);
    let [x, _, z] = play.at("wave");
    assert!((12.8..=13.0).contains(&furthest) && x < 7.0 && z == 1.0, "{furthest} {x} {z}");
}

#[test]
fn a_formation_speeds_up_as_it_thins_and_goes_with_its_last_member() {
    let mut play = play_with(
        r#""prefabs": {"brief": {"components": [{"type": "AutoDestroy", "lifeTime": 0.5}]},
                       "lasting": {"components": [{"type": "AutoDestroy", "lifeTime": 1.5}]}}"#,
        r#"{"name": "wave", "components": [{"type": "Formation", "rows": ["brief", "lasting"], "columns": 1, "speed": [1, 8]}]}"#,
    );
    assert_eq!([play.to(30).at("wave")[0], play.to(60).at("wave")[0]], [0.5, 4.5]);
    assert!(!play.to(91).has("wave"));
}

#[test]
fn a_formation_fires_from_its_front_signals_one_member_and_wins_by_landing() {
    let mut play = play_with(
        r#""patterns": {"drop": {"steps": [{"fire": "dot", "speed": 0}]}},
           "prefabs": {"gunner": {"components": [
             {"type": "Weapon", "pattern": "drop", "trigger": "formation", "cooldown": 0},
             {"type": "StateMachine", "states": [
               {"name": "rank", "transitions": [{"to": "dive", "signal": "go"}]}, {"name": "dive", "sound": "ping"}]}]}}"#,
        r#"{"prefab": "ship", "position": [0, 0, 10]},
           {"name": "wave", "components": [{"type": "Formation", "rows": ["gunner", "gunner"], "speed": [0, 0],
             "fireInterval": 0.245, "signal": "go", "signalInterval": 1.5, "landing": 5}]},
           {"time": 2.1, "target": "wave", "position": [0, 0, 4]}"#,
    );
    let rows: Vec<_> = play.to(125).all("dot").into_iter().map(|id| play.entities.position(id).z).collect();
    assert_eq!((rows, play.sounds()), (vec![1.0; 8], vec!["ping"]));
    assert_eq!([play.progress.outcome, play.to(127).progress.outcome], [Outcome::Running, Outcome::Lost]);
}

#[test]
fn a_chain_never_gains_energy_and_comes_to_hang() {
    let link = |number: u32| {
        let joint = format!(r#"{{"type": "Joint", "anchor": "{}", "length": 1}}"#, number - 1);
        let weight = r#"{"type": "LinearVelocity", "acceleration": [0, 0, 10]}"#;
        format!(r#"{{"name": "{number}", "position": [{number}, 0, 0], "components": [{joint}, {weight}]}}"#)
    };
    let mut play = play(&format!(
        r#"{{"name": "0", "prefab": "dot"}}, {}"#,
        (1..=8).map(link).collect::<Vec<_>>().join(",")
    ));
    let places = |play: &Play| {
        (1..=8).map(|link| play.entities.position(play.id(&link.to_string()))).collect::<Vec<_>>()
    };
    let mut last = places(play.to(1));
    for tick in 2..1800 {
        let now = places(play.to(tick));
        let energy: f32 = now
            .iter()
            .zip(&last)
            .map(|(now, last)| (now.distance(*last) * 60.0).powi(2) / 2.0 - 10.0 * now.z)
            .sum();
        assert!(energy <= 0.0, "tick {tick}: {energy}");
        last = now;
    }
    assert!(last[7].z > 6.0, "{last:?}");
}

#[test]
fn a_crowd_drifts_as_each_of_it_would_alone() {
    let group = |count: u32, place: &str, motion: &str, more: &str| {
        format!(
            r#"{{"count": {count}, "position": {place}, "offset": [0.37, -0.1, 0], "rotation": [-0.0, 5, 6],
            "components": [{{"type": "LinearVelocity", {motion}}}{more}]}}"#
        )
    };
    let events = [
        group(200, "[1, 2, 3]", r#""velocity": [1.1, -7, 0.3]"#, ""),
        group(3, "[0, 0, 0]", r#""velocity": [1, 0, 0], "acceleration": [0, 0, 2]"#, ""),
        group(150, "[0, 0, 999999]", r#""velocity": [0, 0, 30]"#, ""),
        group(1, "[0, 0, 0]", r#""velocity": [4, 0, 0], "drag": 3"#, ""),
        group(9, "[0, 0, 0]", r#""velocity": [0, 1, 0]"#, r#", {"type": "AutoDestroy", "lifeTime": 0.05}"#),
        r#"{"count": 5, "components": [{"type": "AutoDestroy", "lifeTime": 0.1}]}"#.to_owned(),
        group(300, "[-9, 0, 0]", r#""velocity": [0.01, 0, -3]"#, ""),
    ];
    let mut play = play(&events.join(","));
    for tick in 1..10 {
        let before = play.to(tick).entities.tables.clone();
        let after = &play.to(tick + 1).entities.tables;
        for (id, own) in after.linear_velocity.iter() {
            let old = before.linear_velocity.get(id).unwrap();
            let mut wanted = before.transform.get(id).unwrap().clone();
            assert_eq!(own.velocity, (old.velocity + old.acceleration * TICK) * (1.0 - old.drag * TICK));
            wanted.position = (wanted.position + own.velocity * TICK).min(Vec3::splat(1e6));
            assert!(after.transform.get(id).unwrap().same(&wanted), "tick {tick}, {id:?}");
        }
    }
}
