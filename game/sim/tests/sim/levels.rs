//! A level's events, and how it ends.

use voxcade_sim::{Cue, Outcome};

use crate::rig::{bake, play, rounded};

#[test]
fn events_happen_in_order_of_time_and_override_any_field() {
    let mut play = play(
        r#"
      {"time": 1, "name": "late", "prefab": "bolt", "remove": ["LinearVelocity"], "position": [2, -9, 0]},
      {"name": "tough", "prefab": "target", "components": [{"type": "Health", "maxHealth": 9}, {"type": "Score"}]}"#,
    );
    assert_eq!((play.to(60).has("late"), play.health("tough")), (false, 9.0));
    assert!(
        play.entities.tables.score.has(play.id("tough"))
            && play.entities.tables.target_handler.has(play.id("tough"))
    );
    assert_eq!([play.to(61).at("late"), play.to(90).at("late")], [[2.0, -9.0, 0.0]; 2]);
}

#[test]
fn an_event_changes_every_live_entity_with_its_targets_name() {
    let mut play = play(
        r#"
      {"name": "pair", "prefab": "target", "count": 2}, {"name": "other", "prefab": "target"},
      {"time": 1, "target": "pair", "remove": ["Health"], "components": [{"type": "LinearVelocity", "velocity": [3, 0, 0]}]}"#,
    );
    let places: Vec<_> =
        play.to(120).all("target").into_iter().map(|id| rounded(play.entities.position(id))[0]).collect();
    assert_eq!((places, play.entities.tables.health.ids()), (vec![3.0, 3.0, 0.0], &[play.id("other")][..]));
}

#[test]
fn a_count_makes_a_line_or_a_stream_and_gives_its_cues_once() {
    let mut play = play(
        r#"{"prefab": "dot", "position": [1, 0, 0], "count": 3, "offset": [2, 0, 0], "interval": 0.5, "sound": "ping"}"#,
    );
    assert_eq!([1, 30, 31, 61, 200].map(|tick| play.to(tick).count("dot")), [1, 1, 2, 3, 3]);
    let places: Vec<_> = play.all("dot").into_iter().map(|id| play.entities.position(id).x).collect();
    assert_eq!((places, play.sounds()), (vec![1.0, 3.0, 5.0], vec!["ping"]));
}

#[test]
fn the_clock_waits_until_no_objective_is_left() {
    let mut play = play(
        r#"{"prefab": "ship"}, {"prefab": "target", "components": [{"type": "Health", "objective": false}]},
      {"prefab": "target", "components": [{"type": "AutoDestroy", "lifeTime": 3}]},
      {"time": 1, "waitUntilCleared": true, "prefab": "dot"}, {"time": 2, "prefab": "dot"}"#,
    );
    assert_eq!([180, 181, 240, 241].map(|tick| play.to(tick).count("dot")), [0, 1, 1, 2]);
    assert_eq!([329, 330].map(|tick| play.to(tick).progress.outcome), [Outcome::Running, Outcome::Cleared]);
}

#[test]
fn a_formation_is_waited_for_from_the_tick_that_creates_it() {
    let mut play = play(
        r#"{"components": [{"type": "Formation", "rows": ["target"]}]}, {"waitUntilCleared": true, "prefab": "dot"}"#,
    );
    assert_eq!([play.to(60).count("target"), play.count("dot")], [8, 0]);
}

#[test]
fn messages_fade_music_changes_and_checkpoints_are_cued() {
    let mut play = play(
        r#"{"message": "Hello", "music": "ping"}, {"time": 1, "checkpoint": true, "shake": 0.25}, {"time": 5, "music": ""}"#,
    );
    assert!(play.to(60).cues.is_empty());
    assert_eq!([&*play.progress.message, &*play.progress.music], ["Hello", "ping"]);
    assert!(matches!(play.to(61).cues(), [Cue::Checkpoint, Cue::Shake(0.25)]));
    assert_eq!([play.to(300).progress.message.to_string(), play.progress.music.to_string()], ["", "ping"]);
    assert!(play.to(301).progress.music.is_empty());
}

#[test]
fn a_level_without_a_player_is_a_scene_that_never_ends() {
    let mut play = play(r#"{"prefab": "dot"}"#);
    assert_eq!((play.to(600).progress.outcome, play.is_spent()), (Outcome::Running, true));
}

#[test]
fn levels_are_in_playing_order_and_a_misspelt_one_gets_a_suggestion() {
    let content =
        bake(&[r#"{"levels": {"bonus": {}, "alpha": {"order": 2}, "zulu": {"order": 1}, "annex": {}}}"#]);
    let names: Vec<_> = content.levels().into_iter().map(|(name, _)| name.to_string()).collect();
    assert_eq!(names, ["zulu", "alpha", "annex", "bonus"]);
    assert_eq!(
        content.find_level(Some("bonsu")).unwrap_err().to_string(),
        "there is no level named `bonsu`; did you mean `bonus`?"
    );
}
