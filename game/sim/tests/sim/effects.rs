//! Timed effects, with each other and with states.

use crate::rig::{Play, play_with};

const GIFTS: &str = r#""prefabs": {
  "fast": {"components": [{"type": "TimedEffect", "duration": 2, "components": [{"type": "PlayerControl", "speed": 20}]}]},
  "slow": {"components": [{"type": "TimedEffect", "duration": 2, "components": [{"type": "PlayerControl", "speed": 1}]}]},
  "flash": {"components": [{"type": "TimedEffect", "duration": 0.5, "components": [{"type": "PlayerControl", "speed": 50}]}]},
  "armour": {"components": [{"type": "TimedEffect", "duration": 3, "components": [{"type": "Health", "maxHealth": 5, "health": 5}]}]},
  "ghost": {"components": [{"type": "TimedEffect", "duration": 1, "remove": ["TargetHandler"], "components": [{"type": "Camera"}]}]}}"#;

/// A ship that is given each effect at its time, and more events.
fn gifted(gifts: &[(f32, &str)], events: &str) -> Play {
    let gift = |(time, effect): &(f32, &str)| {
        format!(r#"{{"time": {time}, "components": [{{"type": "Pickup", "effect": "{effect}"}}]}}"#)
    };
    let gifts: Vec<_> = gifts.iter().map(gift).collect();
    play_with(
        GIFTS,
        &format!(r#"{{"name": "me", "prefab": "ship"}}, {events} {}, {{"time": 600}}"#, gifts.join(",")),
    )
}

fn speeds<const N: usize>(play: &mut Play, ticks: [u32; N]) -> [f32; N] {
    ticks.map(|tick| {
        let me = play.to(tick).id("me");
        play.entities.tables.player_control.get(me).unwrap().speed
    })
}

#[test]
fn an_effect_lasts_its_duration_and_starts_again_when_collected_again() {
    assert_eq!(speeds(&mut gifted(&[(0.0, "fast")], ""), [1, 2, 121, 122]), [6.0, 20.0, 20.0, 6.0]);
    assert_eq!(speeds(&mut gifted(&[(0.0, "fast"), (1.0, "fast")], ""), [181, 182]), [20.0, 6.0]);
}

#[test]
fn an_effect_gives_back_what_it_removed_and_takes_what_it_added() {
    let mut play = gifted(&[(0.0, "ghost")], "");
    let looks = [30, 90].map(|tick| {
        let me = play.to(tick).id("me");
        (
            play.entities.tables.target_handler.get(me).map(|target| target.collider_mask),
            play.entities.tables.camera.has(me),
        )
    });
    assert_eq!(looks, [(None, true), (Some(2), false)]);
}

#[test]
fn overlapping_effects_unwind_in_either_order() {
    assert_eq!(
        speeds(&mut gifted(&[(0.0, "fast"), (1.0, "slow")], ""), [30, 90, 150, 210]),
        [20.0, 1.0, 1.0, 6.0]
    );
    assert_eq!(
        speeds(&mut gifted(&[(0.0, "fast"), (1.0, "flash")], ""), [30, 80, 100, 150]),
        [20.0, 50.0, 20.0, 6.0]
    );
}

#[test]
fn effects_unwind_when_an_older_child_takes_hold_later() {
    let mut play = play_with(
        r#""prefabs": {"me": {"extends": "ship", "children": [{"name": "older"},
             {"components": [{"type": "TimedEffect", "duration": 3, "components": [{"type": "PlayerControl", "speed": 20}]}]}]}}"#,
        r#"{"name": "me", "prefab": "me"}, {"time": 600}, {"time": 1, "target": "older", "components": [
             {"type": "TimedEffect", "duration": 1, "components": [{"type": "PlayerControl", "speed": 1}]}]}"#,
    );
    assert_eq!(speeds(&mut play, [30, 90, 150, 210]), [20.0, 1.0, 20.0, 6.0]);
}

#[test]
fn health_from_one_effect_survives_the_end_of_another() {
    let mut play = gifted(&[(0.0, "armour"), (0.5, "flash")], r#"{"time": 0.2, "prefab": "sting"},"#);
    assert_eq!([5, 20, 90, 200].map(|tick| play.to(tick).health("me")), [5.0, 4.0, 4.0, 1.0]);
}

#[test]
fn states_and_events_change_what_lies_beneath_an_effect() {
    let machine = r#"{"target": "me", "components": [{"type": "StateMachine", "states": [
        {"name": "a", "components": [{"type": "PlayerControl", "speed": 7}], "transitions": [{"to": "b", "after": 1}]},
        {"name": "b", "components": [{"type": "PlayerControl", "speed": 8}], "transitions": [{"to": "c", "after": 2}]},
        {"name": "c"}]}]},"#;
    assert_eq!(
        speeds(&mut gifted(&[(0.5, "fast")], machine), [20, 50, 100, 170, 200]),
        [7.0, 20.0, 20.0, 8.0, 6.0]
    );
    let event = r#"{"time": 1, "target": "me", "components": [{"type": "PlayerControl", "speed": 9}]},"#;
    assert_eq!(speeds(&mut gifted(&[(0.0, "fast")], event), [90, 150]), [20.0, 9.0]);
}

#[test]
fn a_player_loses_its_effects_with_a_life() {
    let mut play = gifted(&[(0.0, "fast")], r#"{"time": 0.5, "prefab": "sting"},"#);
    assert_eq!((speeds(&mut play, [30, 31]), play.count("fast")), ([20.0, 6.0], 0));
}

#[test]
fn an_effect_that_is_collected_again_goes_back_to_its_first_state() {
    let shield = r#""prefabs": {"shield": {"components": [{"type": "TimedEffect"}, {"type": "StateMachine", "states": [
        {"name": "strong", "transitions": [{"to": "fading", "after": 1}]}, {"name": "fading"}]}]}}"#;
    let events = r#"{"prefab": "ship"}, {"count": 2, "interval": 2, "components": [{"type": "Pickup", "effect": "shield"}]}"#;
    let mut play = play_with(shield, events);
    let states = [30, 90, 150]
        .map(|tick| play.to(tick).entities.tables.state_machine.iter().next().unwrap().1.current.clone());
    assert_eq!(states, ["strong", "fading", "strong"].map(|state| Some(state.into())));
}
