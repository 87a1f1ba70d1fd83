//! Reloading, skipping ahead and the console.

use glam::Vec3;
use serde_json::{Value, json};
use voxcade_defs::{EntityId, Field, Override};
use voxcade_sim::{Cause, Input, World, dev};

use crate::rig::{EVERYTHING, Play, play, play_scripts, play_with, random_inputs};

/// `play` under the content of `other`.
fn reload(play: &mut Play, other: &Play) {
    play.world = dev::reload(play, other.content().clone()).unwrap();
}

#[test]
fn reloading_the_same_content_changes_nothing() {
    let mut play = Play::new(&EVERYTHING, 3, Default::default());
    for (input, tick) in random_inputs(3).zip(0..900) {
        play.hold(input, 1);
        if tick % 100 == 0 {
            assert_eq!(dev::reload(&play, EVERYTHING.clone()).unwrap().state_hash(), play.state_hash());
        }
    }
}

#[test]
fn a_field_takes_its_new_value_unless_play_has_changed_it() {
    let events = r#"{"prefab": "foe", "name": "whole"}, {"prefab": "foe", "name": "hurt", "position": [5, 0, 0]},
        {"prefab": "foe", "name": "own", "position": [9, 0, 0], "components": [{"type": "Score", "points": 7}]},
        {"prefab": "bolt", "position": [5, 0, 2]}"#;
    let foe = |health: u32, more: &str| {
        let components = format!(r#"[{{"type": "Health", "maxHealth": {health}}}, {more}]"#);
        play_with(
            &format!(r#""prefabs": {{"foe": {{"extends": "target", "components": {components}}}}}"#),
            events,
        )
    };
    let mut play = foe(3, r#"{"type": "Score"}, {"type": "ScreenWrap"}"#);
    reload(play.to(30), &foe(9, r#"{"type": "Score", "points": 50}, {"type": "AngularVelocity"}"#));
    let points = |name: &str| play.entities.tables.score.get(play.id(name)).unwrap().points;
    assert_eq!((play.health("whole"), play.health("hurt"), play.at("hurt")), (9.0, 2.0, [5.0, 0.0, 0.0]));
    assert_eq!([points("hurt"), points("own")], [50, 7]);
    assert_eq!(
        [play.entities.tables.screen_wrap.ids().len(), play.entities.tables.angular_velocity.ids().len()],
        [0, 3]
    );
}

#[test]
fn what_a_state_sets_and_what_it_covers_both_follow() {
    let machine = |speed: u32, dash: u32| {
        play(&format!(
            r#"{{"name": "it", "components": [{{"type": "LinearVelocity", "velocity": [{speed}, 0, 0]}}, {{"type": "StateMachine", "states": [
              {{"name": "dash", "components": [{{"type": "LinearVelocity", "velocity": [0.{dash}, 0, 0]}}], "transitions": [{{"to": "rest", "after": 1}}]}},
              {{"name": "rest"}}]}}]}}"#
        ))
    };
    let mut play = machine(1, 1);
    reload(play.to(30), &machine(2, 3));
    assert_eq!((play.state("it"), play.velocity(play.id("it")).x), ("dash", 0.3));
    play.to(90);
    assert_eq!(play.velocity(play.id("it")), Vec3::X * 2.0);
}

#[test]
fn a_changed_level_repeats_no_past_event_and_misses_no_later_one() {
    let mut before =
        play(r#"{"prefab": "dot", "position": [1, 0, 0], "name": "first"}, {"time": 2, "prefab": "dot"}"#);
    let after = r#"{"prefab": "dot", "position": [4, 0, 0], "name": "first"}, {"time": 0.5, "prefab": "sting"}, {"time": 1.5, "prefab": "target"}"#;
    reload(before.to(60), &play(after));
    assert_eq!(["dot", "sting", "target"].map(|prefab| before.to(200).count(prefab)), [1, 0, 1]);
    assert_eq!(before.at("first"), [4.0, 0.0, 0.0]);
}

#[test]
fn a_script_is_swapped_and_keeps_the_properties_that_it_has_changed() {
    let version = |step: u32| {
        let source = format!(
            "return {{ properties = {{ sum = 0, step = 0 }}, update = function(self) self.sum += self.step print({step}, self.sum) end }}"
        );
        let event = format!(
            r#"{{"components": [{{"type": "Script", "script": "a", "properties": {{"sum": {step}, "step": {step}}}}}]}}"#
        );
        play_scripts(&[("a", &source)], &format!(r#""events": [{event}]"#))
    };
    let mut play = version(1);
    reload(play.to(1), &version(10));
    assert_eq!(play.to(2).printed(), ["1 2", "10 12"]);
}

#[test]
fn skipping_to_an_event_clears_only_what_the_level_would_wait_for() {
    let level = play(
        r#"{"prefab": "ship"}, {"prefab": "dot"}, {"prefab": "target", "name": "early"},
        {"time": 5, "waitUntilCleared": true, "prefab": "target", "name": "boss"}, {"time": 6, "message": "Now"}, {"time": 7, "prefab": "sting"}"#,
    );
    let there = Play { world: dev::at_event(&level, 4).unwrap(), cues: Vec::new() };
    assert_eq!(
        (there.has("early"), there.has("boss"), there.count("dot"), &*there.progress.message),
        (false, true, 1, "Now")
    );
    assert_eq!(
        Vec::from_iter(dev::events(&there).map(|event| event.1)),
        [true, true, true, true, true, false]
    );
}

#[test]
fn the_console_gives_values_changes_the_world_and_undoes_what_fails() {
    let mut play = play(r#"{"prefab": "target", "name": "it"}"#);
    let id = play.hold(Input::default(), 1).id("it");
    let run = |world: &mut World, code: &str| dev::evaluate(world, code, id);
    assert_eq!(run(&mut play.world, "world.Health(picked).health, 'x' -- note").unwrap(), ["3\tx"]);
    assert!(run(&mut play.world, "world.Health(picked).health = 2").unwrap().is_empty());
    for (code, cause) in [
        ("world.Health(picked).health = 1 error('no')", "console:1: no"),
        ("while true do end", "steps"),
        ("= =", "Expected"),
    ] {
        assert!(run(&mut play.world, code).unwrap_err().0.contains(cause), "{code}");
    }
    assert_eq!(
        (play.to(5).health("it"), dev::evaluate(&mut play.world, "picked", EntityId::default())),
        (2.0, Ok(vec!["nil".to_owned()]))
    );
}

#[test]
fn a_thousand_reloads_keep_no_old_content_and_grow_nothing() {
    let events = r#""events": [{"prefab": "ship"}, {"prefab": "target", "components": [{"type": "Script", "script": "idle"}]}]"#;
    let mut play = play_scripts(&[("idle", "return {update = function() end}")], events);
    let rows = |world: &World| {
        let snapshot = world.snapshot();
        (snapshot["slots"].clone(), snapshot["tables"].clone())
    };
    let before = rows(play.to(200));
    for _ in 0..1000 {
        let old = std::sync::Arc::downgrade(play.content());
        let fresh = voxcade_sim::Content::load(play.content().packs().to_vec()).unwrap();
        play.world = dev::reload(&play, fresh.into()).unwrap();
        play.hold(Input::default(), 1);
        assert_eq!(old.strong_count(), 0);
    }
    assert_eq!(rows(&play), before);
}

#[test]
fn an_edit_of_health_means_what_a_script_s_does() {
    let mut play = play(r#"{"prefab": "target", "name": "foe"}, {"prefab": "dot", "name": "dot"}"#);
    play.to(1);
    let mut edit = |name: &str, fields: Value| {
        let id = play.id(name);
        dev::edit(&mut play.world, id, Override::from_value(&fields).unwrap()).unwrap();
        play.entities.tables.health.get(id).map(|own| own.health)
    };
    assert_eq!(edit("foe", json!({"type": "Health", "maxHealth": 2})), Some(2.0));
    assert_eq!(edit("foe", json!({"type": "Health", "health": 0})), None);
    assert_eq!(edit("dot", json!({"type": "Health", "maxHealth": 5})), Some(5.0));
}

/// A hub whose children are these, and the X of each of its dots.
fn hub(children: &str) -> Play {
    play_with(
        &format!(r#""prefabs": {{"hub": {{"children": [{children}]}}}}"#),
        r#"{"prefab": "hub", "name": "hub"}"#,
    )
}

fn dots(places: &[u32]) -> String {
    let dots: Vec<_> =
        places.iter().map(|x| format!(r#"{{"prefab": "dot", "position": [{x}, 0, 0]}}"#)).collect();
    dots.join(", ")
}

fn places_of_dots(play: &Play) -> Vec<u32> {
    let mut places: Vec<_> =
        play.all("dot").into_iter().map(|id| play.entities.position(id).x as u32).collect();
    places.sort_unstable();
    places
}

#[test]
fn children_come_and_go_wherever_they_stand_in_their_list() {
    for after in [&[1, 2, 3, 4][..], &[9, 1, 2, 3], &[2, 3], &[1, 3], &[1, 2], &[]] {
        let mut play = hub(&dots(&[1, 2, 3]));
        reload(play.to(5), &hub(&dots(after)));
        let mut expected = after.to_vec();
        expected.sort_unstable();
        assert_eq!(places_of_dots(&play), expected);
    }
}

#[test]
fn nested_and_detached_children_follow_and_a_destroyed_one_stays_gone() {
    let children = |inner: &str, more: &str| {
        hub(&format!(
            r#"{{"name": "arm", "children": [{inner}]}}, {{"prefab": "target", "name": "gun"}}{more}"#
        ))
    };
    let mut play = children(&dots(&[1]), r#", {"prefab": "dot", "name": "loose", "detached": true}"#);
    let gun = play.to(5).id("gun");
    let dead = Override::from_value(&json!({"type": "Health", "health": 0})).unwrap();
    dev::edit(&mut play.world, gun, dead).unwrap();
    reload(&mut play, &children(&dots(&[1, 6]), ""));
    assert_eq!(places_of_dots(&play), [1, 6]);
    assert_eq!([play.has("arm"), play.has("gun"), play.has("loose")], [true, false, false]);
}

#[test]
fn a_thawed_world_goes_on_as_the_one_that_was_frozen() {
    let mut play = Play::new(&EVERYTHING, 3, Default::default());
    let mut thawed = play.world.clone();
    for (input, tick) in random_inputs(3).zip(0..600) {
        if tick % 50 == 0 {
            thawed = dev::FrozenWorld::of(&play).thaw(Some(&thawed));
        }
        play.hold(input, 1);
        thawed.step(input).unwrap();
        assert_eq!(thawed.state_hash(), play.state_hash());
    }
}

#[test]
fn the_journal_tells_which_event_made_an_entity_and_why_it_went() {
    let mut play = play(
        r#"{"prefab": "target", "name": "shot-at", "components": [{"type": "Health", "maxHealth": 1}]},
        {"prefab": "bolt", "name": "bolt", "position": [0, 0, 3]},
        {"name": "brief", "components": [{"type": "AutoDestroy", "lifeTime": 0.5}]}"#,
    );
    let [target, bolt, brief] = ["shot-at", "bolt", "brief"].map(|name| play.to(1).id(name));
    assert_eq!(play.journal().created, [(target, 0), (bolt, 1), (brief, 2)]);
    let ended: Vec<_> = (2..60).flat_map(|tick| play.to(tick).journal().ended.clone()).collect();
    assert_eq!(ended, [(bolt, Cause::Spent), (target, Cause::NoHealth), (brief, Cause::Expired)]);
}
