//! Rigs in play: clips, fades, events, and what rides on or hits a moving part.

use glam::Vec3;
use voxcade_defs::Difficulty;
use voxcade_sim::{Cue, Save, Scatter};

use crate::art::GREEN;
use crate::carving::{colors, debris};
use crate::rig::{Play, STOCK, bake, play_scripts, play_with, rounded};

/// An event that makes the crane `it` at the origin, with more components.
fn crane(components: &str) -> String {
    format!(r#"{{"name": "it", "prefab": "crane", "components": [{components}]}}"#)
}

const CRANE: &str = r#""prefabs": {"crane": {"components": [{"type": "MeshRenderer", "mesh": "crane"}],
    "children": [{"prefab": "dot", "name": "load", "attach": "hook"}]}}"#;

fn play_crane(components: &str, events: &str) -> Play {
    play_with(CRANE, &format!("{} {events}", crane(components)))
}

/// Degrees that the arm has turned from pointing right.
fn angle(play: &Play) -> f32 {
    let [x, _, z] = play.at("load");
    (-z).atan2(x).to_degrees().round()
}

#[test]
fn a_child_on_an_attachment_point_follows_the_rig() {
    let mut play = play_crane(r#"{"type": "Animation", "clip": "swing"}"#, "");
    assert_eq!(play.to(1).at("load"), [3.0, 0.25, 0.0]);
    assert_eq!(play.to(31).at("load"), [2.12, 0.25, -2.12]);
    assert_eq!(play.to(200).at("load"), [0.0, 0.25, -3.0]);
    let facing = play.entities.pose(play.id("load")).rotation * Vec3::NEG_Z;
    assert_eq!(rounded(facing), [-1.0, 0.0, 0.0]);
}

#[test]
fn the_game_poses_parts_as_the_pack_does() {
    let mut play = play_crane(r#"{"type": "Animation", "clip": "spin", "time": 1.3}"#, "");
    play.to(1);
    let renderer = play.entities.tables.mesh_renderer.get(play.id("it")).unwrap();
    let info = play.content().model(&renderer.mesh).unwrap();
    let mut deformations = Vec::new();
    info.pose_parts(renderer, 0.0, &mut deformations);
    assert_eq!(deformations, info.model.deformations(&info.model.pose("spin", 1.3)));
    assert_eq!(angle(&play), 108.0);
}

#[test]
fn a_fade_goes_from_the_pose_that_shows_even_in_the_middle_of_another() {
    let mut play = play_crane(
        r#"{"type": "Animation"}"#,
        r#", {"time": 1, "target": "it", "components": [{"type": "Animation", "clip": "raised", "fade": 1}]},
             {"time": 1.5, "target": "it", "components": [{"type": "Animation", "clip": ""}]}"#,
    );
    let angles: Vec<f32> = (1..=160).map(|tick| angle(play.to(tick))).collect();
    assert_eq!([angles[59], angles[89], angles[119], angles[159]], [0.0, 45.0, 23.0, 0.0]);
    assert!(angles.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 3.0), "{angles:?}");
    assert!(play.entities.tables.mesh_renderer.get(play.id("it")).unwrap().pose.is_empty());
}

#[test]
fn states_play_clips_and_wait_for_their_events_and_ends() {
    let mut play = play_crane(
        r#"{"type": "StateMachine", "states": [
          {"name": "wind", "components": [{"type": "Animation", "clip": "swing", "speed": 2}], "transitions": [{"to": "whirl", "clipEnded": true}]},
          {"name": "whirl", "components": [{"type": "Animation", "clip": "spin"}], "transitions": [{"to": "done", "signal": "ding"}]},
          {"name": "done"}]}"#,
        r#", {"target": "load", "components": [{"type": "StateMachine", "states": [
            {"name": "quiet", "transitions": [{"to": "rung", "signal": "ding"}]}, {"name": "rung"}]}]},
           {"name": "other", "components": [{"type": "StateMachine", "states": [
            {"name": "quiet", "transitions": [{"to": "rung", "signal": "ding"}]}, {"name": "rung"}]}]}"#,
    );
    assert_eq!(play.to(29).state("it"), "wind");
    assert_eq!(play.to(33).state("it"), "whirl");
    assert_eq!([play.to(45).state("it").to_owned(), play.state("load").to_owned()], ["whirl", "quiet"]);
    play.to(50);
    assert_eq!(["it", "load", "other"].map(|name| play.state(name)), ["done", "rung", "quiet"]);
}

#[test]
fn a_script_plays_a_clip_hears_its_events_and_finds_a_point() {
    let script = r#"return {
        spawn = function(self) world.play(self.entity, "spin") end,
        signal = function(self, name)
            local hook = world.attachment(self.entity, "hook")
            print(name, world.level().tick, math.round(hook.z), world.attachment(self.entity, "none"))
            world.play(self.entity, "spin", 0)
        end,
    }"#;
    let level = r#""events": [{"components": [{"type": "MeshRenderer", "mesh": "crane"}, {"type": "Script", "script": "ring"}]}]"#;
    assert_eq!(
        play_scripts(&[("ring", script)], level).to(40).printed(),
        ["ding 15 -3 nil", "ding 31 -3 nil"]
    );

    let mut wrong = play_scripts(&[("ring", &script.replace("spin", "spun"))], level);
    let fault = wrong.world.step(Default::default()).unwrap_err();
    assert!(fault.0.contains("has no clip `spun`"), "{fault}");
}

const BREAKABLE: &str = r#"{"type": "TargetHandler"}, {"type": "Destructible"}"#;

/// Whether the crane stops a shot that flies up the screen at `x`, once `clip` has played.
fn stops_shot(clip: &str, x: f32) -> bool {
    let shot = format!(r#", {{"time": 1.5, "prefab": "bolt", "position": [{x}, 0, 3]}}"#);
    let mut play = play_crane(&format!(r#"{BREAKABLE}, {{"type": "Animation", "clip": "{clip}"}}"#), &shot);
    play.to(110).count("bolt") == 0
}

#[test]
fn shots_meet_a_part_where_it_is_seen() {
    assert!(stops_shot("", 2.5) && !stops_shot("", -8.0));
    assert!(!stops_shot("swing", 2.5));
    assert!(!stops_shot("vanish", 2.5) && stops_shot("vanish", 0.0));
    assert!(!stops_shot("fling", 2.5) && stops_shot("fling", -8.0));
}

#[test]
fn a_shot_carves_a_turned_part_where_it_meets_it_and_the_end_falls_from_there() {
    let mut play = play_crane(
        &format!(r#"{BREAKABLE}, {{"type": "Animation", "clip": "raised"}}"#),
        r#", {"prefab": "bolt", "position": [3, 0, -2], "components": [{"type": "LinearVelocity", "velocity": [-30, 0, 0]}, {"type": "Projectile", "carve": 3}]}"#,
    );
    play.to(20);
    assert_eq!([colors(&play, Scatter::Chips), colors(&play, Scatter::Fall)], [[GREEN], [GREEN]]);
    assert!(debris(&play, Scatter::Fall)[&GREEN] < 32);
    for cue in &play.cues {
        if let Cue::Debris { voxels, .. } = cue {
            assert!(
                voxels.iter().all(|(at, _)| at.x.abs() < 0.2 && (-3.0..-1.4).contains(&at.z)),
                "{voxels:?}"
            );
        }
    }
}

#[test]
fn a_rig_is_exact_in_a_save_at_any_tick() {
    let level = format!(
        r#"{{{CRANE}, "levels": {{"test": {{"events": [{}, {{"prefab": "bolt", "position": [2, 0, 6], "count": 9, "interval": 0.2}}]}}}}}}"#,
        crane(&format!(
            r#"{BREAKABLE}, {{"type": "Animation", "fade": 0.7}}, {{"type": "StateMachine", "states": [
              {{"name": "a", "components": [{{"type": "Animation", "clip": "spin"}}], "transitions": [{{"to": "b", "signal": "ding"}}]}},
              {{"name": "b", "components": [{{"type": "Animation", "clip": "swing"}}], "transitions": [{{"to": "a", "after": 0.1}}]}}]}}"#
        ))
    );
    let content = bake(&[STOCK, &level]);
    let mut unbroken = Play::new(&content, 1, Difficulty::Normal);
    let mut resumed = unbroken.world.clone();
    let mut most_layers = 0;
    for tick in 1..150 {
        resumed = Save::read(&Save::write(&resumed, None, 0)).unwrap().resume(&content).unwrap().0;
        resumed.step(Default::default()).unwrap();
        assert_eq!(resumed.state_hash(), unbroken.to(tick).state_hash(), "tick {tick}");
        let renderers = resumed.entities.tables.mesh_renderer.iter();
        most_layers = renderers.fold(most_layers, |most, (_, own)| most.max(own.pose.len()));
    }
    assert!(most_layers == 8 && !debris(&unbroken, Scatter::Chips).is_empty(), "{most_layers}");
}
